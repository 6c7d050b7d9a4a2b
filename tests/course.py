"""An invented course whose topics follow from the paper's arithmetic, not from trained weights.

Pond survey: 1, 2, 7
    jars: 3, 4
        shop: 8
    minibus: 5, 6
"""


def post(id_, parent, author, body, **more):
    return {"id": id_, "parent": parent, "author": author, "body": body, **more}


def thread(id_, title, *posts):
    return {"id": id_, "title": title, "community": "Ecology", "posts": list(posts)}


POND = thread(
    "pond",
    "Pond survey",
    post(
        "1",
        None,
        "Ana Ruiz",
        "How many pond samples do we need? I have four pond samples.\n\nThe pond is nearly dry.",
        created="2021-03-04T15:04:00Z",
    ),
    post("2", "1", "Lee Park", "You need six pond samples. Take them early.", role="staff"),
    post("3", "2", "Ben Ito", "Do the jars need labels? Please say."),
    post("4", "3", "Ana Ruiz", "> Do the jars need labels?\n\nYes, the jars need pencil labels."),
    post("8", "4", "Cy Moor", "The campus shop closes at noon."),
    post("5", "1", "Cy Moor", "Who is driving the minibus on Friday?"),
    post(
        "6",
        "5",
        "Ben Ito",
        "I am driving the minibus on Friday.\n\n-- \nBen Ito, second year",
    ),
    post("7", "1", "Cy Moor", "I have six pond samples."),
)
BOOTS = thread("boots", "Lost boots", post("1", None, "Cy Moor", "Has anyone seen green boots?"))

_ADVICE = [
    "Ask the professor for an extension.",
    "The library has a quiet room.",
    "Thanks!",
    "I would ask the professor, in office hours.",
    "Try the quiet room in the library, upstairs.",
    "+1",
    "Just ask the professor.",
    "A quiet room at the library helps me.",
    "Eat breakfast.",
    "Ask the professor soon, before Friday.",
    "Thank you so much, everyone.",
]
ADVICE = thread(
    "advice",
    "Behind on the essay",
    post("0", None, "Ana", "What should I do when I am behind on the essay?"),
    *(post(str(n), "0", f"Student {n}", body) for n, body in enumerate(_ADVICE, 1)),
)
