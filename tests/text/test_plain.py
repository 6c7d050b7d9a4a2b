import pytest
from text.listening import chain, heard, kinds, own

from icare.text.blocks import Kind
from icare.text.own import own_text
from icare.text.parse import parse_body

QUESTION = "Will the quiz cover the chapter on enzymes as well?"
HEADER = "From: Ana <ana@example.edu>\nSent: Monday, May 4, 2026 9:00 AM\nTo: class\nSubject: Quiz"


@pytest.mark.parametrize(
    "attribution",
    [
        "On Mon, May 4, 2026 at 9:00 AM Ana Reis <ana@example.edu> wrote:",
        "On Mon, May 4, 2026 at 9:00 AM Ana Reis <\nana@example.edu> wrote:",
        "On Mon, May 4, 2026 at 9:00 AM, Ana Reis <ana@example.edu\n> wrote:",
        "On Mon, 4 May 2026 09:00:00 +0200\nAna Reis <ana at example.edu>\nwrote:",
        "Am 04.05.26 um 09:00 schrieb Ana Reis:",
        "Le 04/05/2026 à 09:00, Ana Reis a écrit :",
        "El lun, 4 may 2026 a las 9:00, Ana (<ana@example.edu>) escribió:",
        "2026-05-04 9:00 GMT+02:00 Ana Reis <ana@example.edu>:",
        "在 2026年5月4日 09:00，Ana 写道：",
        "In article <1@example.edu> ana@example.edu (Ana Reis) writes:",
        "Quoting Ana Reis <ana@example.edu>:",
        "Ana Reis wrote:",
        "Ana Reis wrote:\n[...]",
        "-----Original Message-----",
    ],
)
def test_attributions_are_not_the_authors(attribution):
    blocks = parse_body(f"It will.\n\n{attribution}\n> {QUESTION}", "text")
    assert kinds(blocks) == ["prose", "attribution", "quote"]
    assert own_text(blocks) == "It will."


@pytest.mark.parametrize(
    "lead", ["The syllabus says:", "Here is what I wrote:", "On 4 May we got this message:"]
)
def test_an_authors_own_lead_in_is_kept(lead):
    assert own(f"{lead}\n> {QUESTION}") == lead


@pytest.mark.parametrize("mark", [">", "> ", "  > ", "| ", ": ", "AR> ", "    "])
def test_any_mark_after_an_attribution_quotes(mark):
    body = f"On 4/5/26, 9:00 AM, Ana wrote:\n\n{mark}{QUESTION}\n\nYes, all of it."
    assert own(body) == "Yes, all of it."


def test_depth_and_which_quotations_are_answered():
    body = (
        ">> Is it on Friday?\n> It is on Monday.\n\nWhich room?\n\n> Bring a pen.\n\nCheers,\nAna"
    )
    quotes = [block for block in parse_body(body, "text") if block.kind is Kind.QUOTE]
    assert [(quote.depth, quote.answered) for quote in quotes] == [(2, True), (1, True), (1, False)]


def test_a_quotation_is_traced_to_its_post_however_it_is_wrapped():
    rewrapped = "> Will the quiz cover the\n> chapter on enzymes as well?\n\nI wonder too."
    quote = chain(QUESTION, "No idea, sorry.", rewrapped)[2][0]
    assert (quote.target, quote.depth, quote.outside) == ("0", 2, False)


@pytest.mark.parametrize(
    "body",
    [
        "I get this:\n\n> x <- c(1, NA)\n> sum(x)\n[1] NA\n\nWhy?",
        "It prints:\n\n> marks\n  name  score  rank\n1  Ana     71     2",
        "Try:\n\n>>> len(words)\n3",
        "Any sample with a mass\n> 40 grams has to be weighed again.",
        "In 1859 Darwin wrote:\n\nThere is grandeur in this view of life.",
        "My free hours:\n\nFrom: 9:00\nTo: 11:00\nDay: Monday",
        "The first part was easy.\n--\nThe second part took all of the weekend.",
        "Please write to:\n\nMira Holt\nDepartment of Biology\nmira@example.edu",
        "Mira Holt\nDepartment of Biology\nmira@example.edu",
        "These helped me.\n\nKhan Academy\nhttps://example.org/algebra",
        "Sent from my phone it looks fine, but my laptop shows nothing at all.",
        "Is this email confidential, or am I liable if I forward it to my lab partner, who "
        "is not the intended recipient?",
        "Notes for today.\n\n------------------------------\n\nSlides: https://example.edu/3",
    ],
)
def test_what_only_looks_foldable_is_kept(body):
    assert own(body).split() == body.split()


def test_quoted_code_is_told_from_a_console_by_the_parent():
    reply = "> total <- sum(marks)\n\nUse this:\n\n> total <- sum(marks, na.rm = TRUE)"
    blocks = chain("It fails:\n\ntotal <- sum(marks)", reply)[1]
    assert kinds(blocks) == ["quote", "prose", "code"]


def test_a_mailboxs_escape_is_undone():
    assert own("Go north.\n\n>From there it is easy.") == "Go north.\n\nFrom there it is easy."


def test_words_that_wrapping_pushed_out_stay_quoted():
    line = "> We were told that the second midterm would be moved to the week after the"
    assert own(f"{line}\nbreak,\n> is that so?\nYes.\n> Thanks for checking that for us.") == "Yes."


@pytest.mark.parametrize(
    "introduction",
    [
        HEADER,
        f"________________________________\n{HEADER}",
        "Von: Ana <ana@example.edu>\nDatum: 04.05.2026 09:00\nBetreff: Quiz",
        "On 4 May 2026 09:00, Ana <ana@example.edu> wrote:",
        ">>> Ana <ana@example.edu> 05/04/26 9:00 AM >>>",
    ],
)
def test_unmarked_history_is_a_quotation(introduction):
    blocks = parse_body(f"It will.\n\n{introduction}\n\n{QUESTION}", "text")
    assert kinds(blocks) == ["prose", "attribution", "quote"]


def test_answers_written_into_unmarked_history_are_kept():
    second = "And may we bring a calculator to it?"
    reply = f"See below.\n\n{HEADER}\n\n{QUESTION}\nYes.\n\n{second}\nOnly one with no memory."
    blocks = chain(f"{QUESTION}\n\n{second}", reply)[1]
    assert own_text(blocks) == "See below.\n\nYes.\n\nOnly one with no memory."


def test_history_is_spoken_when_the_answer_must_be_in_it():
    assert "It will." in own(f"{HEADER}\n\n{QUESTION}\n\nIt will.")


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nMira",
        "--\nMira Holt\nhttps://example.edu/~mira",
        "Mira Holt, PhD\nDepartment of Biology\nPhone: 555-0100",
        "Sent from my iPhone",
        "\t[[alternative HTML version deleted]]",
        "_______________________________\nBio mailing list\nhttps://example.edu/listinfo/bio",
        "You received this message because you are subscribed to Bio.\nTo leave, write to us.",
        "This e-mail is confidential and meant for the intended recipient alone. "
        "Any other use of it is strictly prohibited.",
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEB\n-----END PGP SIGNATURE-----",
    ],
)
def test_signatures_and_footers_are_set_aside(ending):
    blocks = parse_body(f"The quiz is on Monday.\n\n{ending}", "text")
    assert kinds(blocks) == ["prose", "signature"]


def test_a_greeting_does_not_begin_a_signature():
    message = "Ana Reis,\n\nLook in the second folder of the course page.\n\nMira"
    assert own(f"{message}\n\nMira Holt\nDepartment of Biology\n555-0100") == message


def test_a_postscript_under_a_signature_is_kept():
    assert own("Done.\n\n-- \nMira\n\nP.S. Bring gloves.") == "Done.\n\nP.S. Bring gloves."


def test_an_ending_that_its_author_repeats_is_a_signature():
    ending = "\n\nMira\n\nAsk me about the rowing club and its autumn trials"
    first, second = chain(f"Is it due?{ending}", f"Found it.{ending}", authors=["Mira"] * 2)
    assert (own_text(first), own_text(second)) == ("Is it due?\n\nMira", "Found it.\n\nMira")


def test_a_message_sent_twice_is_not_its_own_signature():
    body = "Two things.\n\n----------\n\nThe lab has moved to the old building."
    assert [own_text(blocks) for blocks in chain(body, body, authors=["Mira"] * 2)] == [body] * 2


def test_code_is_cut_from_prose_and_keeps_its_lines():
    code = "for (i in 1:3) {\n  x[i] <- i\n\n  print(x)\n}"
    blocks = parse_body(f"Try this:\n{code}\nIt should work on your data too.", "text")
    assert kinds(blocks) == ["prose", "code", "prose"]
    assert blocks[1].text == code


def test_an_address_leaves_the_sentence_its_marks():
    body = "See (https://example.org/wiki/Cell_(biology)), or www.example.edu."
    blocks = parse_body(body, "text")
    links = [block.target for block in blocks if block.kind is Kind.LINK]
    assert links == ["https://example.org/wiki/Cell_(biology)", "www.example.edu"]
    assert own_text(blocks) == body


def test_a_scrubbed_attachment_is_announced():
    note = "-------------- next part --------------\nA non-text attachment was scrubbed...\nName: "
    assert heard(f"Here.\n{note}plot.png\nType: image/png") == ["Here.", "Attachment: plot.png."]
    assert heard(f"Here.\n{note}signature.asc") == ["Here.", "Footer."]


def test_initials_that_supercite_declares_mark_a_quotation():
    header = '>>>>> "AR" == Ana Reis <ana@example.edu>\n>>>>>     on Mon, 4 May 2026 writes:'
    body = f"{header}\n\n    AR> Dear all:\n\n    AR> {QUESTION}\n\nIt will."
    assert own_text(parse_body(body, "text")) == "It will."
