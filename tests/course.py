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

CODE = (
    "def mean(xs):\n\tif not xs:  # naïve & <short>\n\t\treturn None\n\n\treturn sum(xs) / len(xs)"
)
ADDRESS = "https://ponds.example/guide?part=2&lang=fr#jars"


def _marked(id_, parent, author, body, **more):
    day = f"2021-03-{int(id_):02}T12:00:00Z"
    return post(id_, parent, author, body, format="markdown", created=day, **more)


CLINIC = thread(
    "clinic",
    "Pond depth",
    _marked("1", None, "Ana Ruiz", f"Why is my pond depth wrong?\n\n```\n{CODE}\n```\n\nAny idea?"),
    _marked("2", "1", "Robin Reader", "Which pond depth did you expect?", flags=["mine"]),
    _marked("3", "2", "Ana Ruiz", "A pond depth of two metres."),
    _marked("4", "3", "Ben Ito", "My pond depth is the same."),
    _marked(
        "5",
        "1",
        "Lee Okafor",
        "The pond depth is $\\frac{a}{b^2}$ here.\n\n"
        f"Read [the pond guide]({ADDRESS}) by Friday.",
        role="staff",
    ),
    _marked(
        "6",
        "1",
        "Cy Moor",
        "> Why is my pond depth wrong?\n\nIs each pond depth right?\n\n"
        "| Pond | Depth |\n|---|---|\n| North | 2 |\n| South | 3 |\n\n"
        "![](https://ponds.example/depth.png)",
    ),
)
ONE_TOPIC = [
    f"--set=paper.{s}_threshold={v}" for s, v in (("new", 0), ("general", 1), ("specific", 1))
]


def edited(thread_, id_, body):
    posts = [each | {"body": body} if each["id"] == id_ else each for each in thread_["posts"]]
    return thread_ | {"posts": posts}


def grown(thread_, *posts):
    return thread_ | {"posts": [*thread_["posts"], *posts]}
