import base64
from email.message import EmailMessage

import pytest

from scrapers import files, spool
from scrapers.flowed import unflow
from scrapers.model import Attachment


def message(name="a", body="Hello.", **headers):
    usual = {"From": "Ana <a@example.edu>", "Subject": "Lab", "Message_ID": f"<{name}@x>"}
    lines = [f"{key.replace('_', '-')}: {text}" for key, text in (usual | headers).items() if text]
    return "\n".join(lines) + f"\n\n{body}\n"


def mbox(*messages):
    return "".join(f"From a at example.edu  Mon Mar  2 10:00:00 2026\n{one}\n" for one in messages)


def multipart(kind, *parts):
    body = "".join(f"--edge\n{part}\n" for part in parts) + "--edge--"
    return message(body=body, Content_Type=f"multipart/{kind}; boundary=edge")


def shape(threads):
    return [[(post.id, post.parent) for post in thread.posts] for thread in threads]


@pytest.fixture
def only(read, save):
    def post(content):
        (thread,) = read(save(content))
        (found,) = thread.posts
        return found

    return post


def test_a_reply_hangs_under_its_nearest_ancestor_that_is_there(read, save):
    content = mbox(
        message("c", References="<a@x>\n <b@\n x> <gone@x>", In_Reply_To="<gone@x>"),
        message("a"),
        message("b", In_Reply_To="Ana <a@example.edu>'s message of Monday <a@x>"),
        message("d", In_Reply_To="a@x", References="<b@x>"),
        message("e", In_Reply_To="<gone@x>"),
        message("f", References="<e@x> <f@x>"),
    )
    threads = read(save(content))
    assert shape(threads) == [
        [("<c@x>", "<b@x>"), ("<a@x>", None), ("<b@x>", "<a@x>"), ("<d@x>", "<a@x>")],
        [("<e@x>", None), ("<f@x>", "<e@x>")],
    ]
    assert [thread.id for thread in threads] == ["<a@x>", "<e@x>"]


def test_a_second_delivery_counts_once_but_other_words_under_the_same_id_are_kept(read, save):
    threads = read(save(mbox(message(), message(Received="by relay"), message(body="Other."))))
    assert [thread.id for thread in threads] == ["<a@x>", "<a@x>~2"]


def test_a_message_with_no_id_gets_one_that_does_not_depend_on_its_place(read, save):
    first, second = (message(body=body, Message_ID="") for body in ("One.", "Two."))
    threads = read(save(mbox(first, second)))
    assert len(threads) == 2
    assert read(save(mbox(second, first))) == threads[::-1]


def test_a_maildir_is_in_order_of_date_whatever_has_been_read(read, save):
    reply = message("b", In_Reply_To="<a@x>", Date="2 Mar 2026 11:00 +0000")
    save(reply, "box/cur/1:2,S")
    save(message("half"), "box/tmp/3")
    unread = save(message("a", Date="2 Mar 2026 10:00 +0000"), "box/new/2")
    box = unread.parents[1]
    threads = read(box)
    assert shape(threads) == [[("<a@x>", None), ("<b@x>", "<a@x>")]]
    unread.rename(box / "cur" / "2:2,S")
    assert read(box) == threads


@pytest.mark.parametrize("block_size", [1, 7, 64, 4096])
def test_from_lines_in_a_body_stay_in_it(read, save, monkeypatch, block_size):
    monkeypatch.setattr(files, "_BLOCK_SIZE", block_size)
    kept = "From 9:00 to 10:30 we meet\nhttps://example.edu\n\nFrom the notes\nWarning: hot"
    first, second = read(save(mbox(message(body=f">From here.\n\n{kept}"), message("b"))))
    assert first.posts[0].body == f"From here.\n\n{kept}"
    assert second.posts[0].body == "Hello."


def test_a_lone_message_has_no_escaping_to_undo(only):
    assert only(message(body="Hi\n>From here.")).body == "Hi\n>From here."


@pytest.mark.parametrize(("cut", "threads"), [(4, 2), (25, 1)])
def test_an_mbox_cut_short_keeps_what_is_there_and_says_so(read, save, cut, threads):
    assert len(read(save(mbox(message("a"), message("b"))[:-cut]))) == threads
    assert read.said == ["The last message in board may be cut short."]


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("ana at example.edu (Ana Ruiz)", "Ana Ruiz"),
        ("@n@ @end|ng |rom ex@mp|e@edu (Ruiz, Ana)", "Ana Ruiz"),
        ('"van Dam, Ana" <a@example.edu>', "Ana van Dam"),
        ('"Ana Ruiz, Ph.D." <a@example.edu>', "Ana Ruiz"),
        ("a@example.edu (Ana Ruiz,,,Lab 4,)", "Ana Ruiz"),
        ("\"'Ana Ruiz' via Bio 101\" <list@example.edu>", "Ana Ruiz"),
        ("Ana Ruiz (she/her) <a@example.edu>", "Ana Ruiz"),
        ("=?utf-8?b?Sm9zw6k=?= =?iso-8859-1?q?_Mu=F1oz?= <j@example.edu>", "José Muñoz"),
        ("José Muñoz <j@example.edu>", "José Muñoz"),
        ("<ana.ruiz@example.edu>", "ana ruiz"),
        ("ana at example.edu (ana at example.edu)", "ana"),
        ("", None),
    ],
)
def test_the_author_is_a_name(only, sender, name):
    assert only(message(From=sender)).author == name


@pytest.mark.parametrize(
    ("subject", "decoded"),
    [
        ("=?utf-8?q?caf=C3?=\n =?utf-8?q?=A9?= at noon", "café at noon"),
        ("voilà =?windows-1252?q?=9Cuvre?=", "voilà œuvre"),
        ("Å =?utf-8?q?x?= Å", "Å x Å"),
        ("=?x-unknown?q?plain?=", "plain"),
        ("=?utf-8?b?A?=", "=?utf-8?b?A?="),
        ("Is a=?b\n\ttrue", "Is a=?b true"),
    ],
)
def test_encoded_headers(only, subject, decoded):
    assert only(message(Subject=subject)).subject == decoded


@pytest.mark.parametrize(
    ("date", "created"),
    [
        ("23 Apr 93 10:20:39 -0700", "1993-04-23T10:20:39-07:00"),
        ("Mon, 2 Mar 2026 10:00:00 -0000", "2026-03-02T10:00:00+00:00"),
        ("2026-03-02T10:00:00Z", "2026-03-02T10:00:00Z"),
        ("31 Feb 2026 10:00 +0000", None),
        ("yesterday", None),
    ],
)
def test_dates(only, date, created):
    assert only(message(Date=date)).created == created


def test_titles_lose_re_and_the_list_tag_but_keep_other_tags(read, save):
    subjects = ["Re: [bio] AW: RE[2]: Cells", "[bio] [EXT] Re: [Lab 2] Yeast", "[bio] R: a plot"]
    threads = read(save(mbox(*(message(n, Subject=one) for n, one in enumerate(subjects)))))
    assert [thread.title for thread in threads] == ["Cells", "[Lab 2] Yeast", "R: a plot"]
    assert read.title == "bio"


@pytest.mark.parametrize(
    ("headers", "title"),
    [
        ({"List_Id": "Talk about the course <bio101.lists.example.edu>"}, "bio101"),
        ({"Newsgroups": "uni.bio, uni.misc"}, "uni.bio"),
        ({}, "2026 March"),
    ],
)
def test_the_board_is_named_after_its_list(read, save, headers, title):
    read(save(mbox(message("a", **headers), message("b", **headers)), "2026-March.txt"))
    assert read.title == title


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“œuvre”"),
        ("windows-874", "cp874", "สวัสดี"),
        ("ks_c_5601-1987", "cp949", "안녕"),
        ("no-such-charset", "utf-8", "café"),
    ],
)
def test_charset_labels(only, label, codec, text):
    kind = f"text/plain; charset={label}"
    assert only(message(body=text, Content_Type=kind).encode(codec)).body == text
    encoded = base64.b64encode(text.encode(codec)).decode()
    content = message(body=encoded, Content_Type=kind, Content_Transfer_Encoding="BASE64 ")
    assert only(content).body == text


def test_letters_that_cannot_be_decoded_are_mentioned(read, only):
    assert only(message(body="café").encode("latin-1")).body == "caf\ufffd"
    assert read.said == ["Some letters in 1 message are unreadable."]


@pytest.mark.parametrize(
    ("flowed", "delete_space", "joined"),
    [
        ("one \ntwo\nthree", False, "one two\nthree"),
        ("photo \nsynthesis  \nrate", True, "photosynthesis rate"),
        ("> one \n> two \n>> three\nown", False, "> one two \n>> three\nown"),
        ("> > one \n> > two", False, "> > one \n> > two"),
        ("x\n > 4\n From me\n   code", False, "x\n > 4\nFrom me\n  code"),
        ("bye \n-- \nAna \n\nPS", False, "bye \n-- \nAna \n\nPS"),
    ],
)
def test_flowed_lines(flowed, delete_space, joined):
    assert unflow(flowed, delete_space) == joined


def test_flowed_is_undone_after_the_transfer_encoding(only):
    kind = 'text/plain; Format="Flowed"; DelSp=Yes'
    content = message(
        body="photo=20\nsyn=\nthesis",
        Content_Type=kind,
        Content_Transfer_Encoding="quoted-printable",
    )
    assert only(content).body == "photosynthesis"


@pytest.mark.parametrize(
    ("plain", "rich", "chosen"),
    [
        ("Use HTML for the report.", "<p>Use <b>HTML</b> for the report.</p>", "text"),
        ("Yes.", "<style>p {margin: 0}</style><p>Yes.</p>", "text"),
        ("Yes.", "", "text"),
        (" ", "<p>The lab moved.</p>", "html"),
        ("Please view this in an HTML mail reader.", "<p>The lab moved.</p>", "html"),
        ("Diese Nachricht braucht HTML.", "<p>Das Labor zieht um.</p>", "html"),
    ],
)
def test_plain_text_is_preferred_unless_it_is_a_stub(only, plain, rich, chosen):
    post = only(multipart("alternative", f"\n{plain}", f"Content-Type: text/html\n\n{rich}"))
    assert (post.format, post.body) == (chosen, plain if chosen == "text" else rich)


def test_plain_parts_beside_html_are_escaped(only):
    post = only(multipart("mixed", "Content-Type: text/html\n\n<p>Hi</p></html>", "\na <b\nc"))
    assert (post.format, post.body) == ("html", "<p>Hi</p>\n<p>a &lt;b<br>c</p>")


def test_a_forwarded_message_is_kept_and_attachments_are_named(only):
    inner, outer = EmailMessage(), EmailMessage()
    inner["From"], inner["Subject"] = "Dean <d@example.edu>", "Exams"
    inner.set_content("They start in May.")
    inner.add_attachment(b"%PDF", "application", "pdf", filename="résumé of dates.pdf")
    outer["From"], outer["Subject"] = "a@example.edu", "Fwd: Exams"
    outer.set_content("See below.")
    outer.add_attachment(inner)
    outer.add_attachment("1,2", filename="marks.txt")
    outer.add_attachment(b"x", "image", "png")
    outer.add_attachment(b"x", "application", "pgp-signature")
    post = only(bytes(outer))
    assert post.body == (
        "See below.\n\n---------- Forwarded message ----------\n"
        "From: Dean <d@example.edu>\nSubject: Exams\n\nThey start in May."
    )
    names = [attachment.name for attachment in post.attachments]
    assert names == ["résumé of dates.pdf", "marks.txt", "unnamed png file"]


def test_scrubbed_parts_become_attachments(only):
    part = "-------------- next part --------------\n{} was scrubbed...\n{}URL: <https://x.invalid/1>\n"
    twin = part.format("An HTML attachment", "")
    plot = part.format("A non-text attachment", "Name: plot.png\nSize: 9 bytes\nDesc: a plot\n")
    post = only(message(body=f"Here.\n{twin}{plot}"))
    assert (post.body, post.attachments) == (
        "Here.",
        (Attachment("plot.png", "https://x.invalid/1"),),
    )
    assert only(message(body=twin)).attachments[0].name == "text left out of the archive"


@pytest.mark.parametrize(
    "content",
    [
        message(Content_Type="multipart/mixed; boundary=never"),
        message(Content_Type="multipart/mixed"),
        message(Content_Type="text/plain; charset*=a; charset*0=b"),
        message(Content_Type="text; charset=\0"),
        message(Subject="=?a?q?" * 200_000, Content_Type='text/plain; a="' + ";" * 1_000_000),
        message(
            Content_Type="message/rfc822", body="Content-Type: message/rfc822\n\n" * 3000 + "Hello."
        ),
        "From: a@example.edu\nSubject: Lab\nHello. No blank line came first.\n\nBye.\n",
    ],
    ids=range(7),
)
def test_malformed_mail_loses_no_text(only, content):
    assert "Hello." in only(content).body


def test_a_deep_chain_and_a_long_log_pass_through_the_disk(read, save, monkeypatch):
    monkeypatch.setattr(spool, "_HELD_IN_MEMORY", 1000)
    log = "From line 1: error\n" * 60_000 + "end"
    chain = [message(n, f"Reply {n}", In_Reply_To=f"<{n - 1}@x>") for n in range(1, 10_000)]
    (thread,) = read(save(mbox(message(0, log), *chain)))
    assert [post.body for post in thread.top_down()] == [
        log,
        *(f"Reply {n}" for n in range(1, 10_000)),
    ]
