"""Search with no language model: words, slips, filters, scripts and what she hears."""

from collections import Counter

import pytest
from course import ADVICE, BOOTS, POND, post, thread
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icare.library.records import Outline, Place
from icare.library.seals import unsealed_text
from icare.search.entries import inherited_keywords
from icare.search.framing import unframed
from icare.topics.outline import Topic


@pytest.fixture
def ecology(shelves):
    shelves.add(POND, BOOTS, ADVICE)
    return shelves


def alone(shelves, body, **more):
    return shelves.add(thread("t", "Notes", post("1", None, "Ana", body, **more)), BOOTS, POND)


def test_a_hit_names_its_topic_speaker_and_words(ecology):
    hits, is_good = ecology.find("pencil label")
    assert is_good
    assert hits[0][1:4] == ("pond", "4", "2")
    assert (hits[0].speaker, hits[0].passage) == ("Ana", "Yes, the jars need pencil labels.")
    assert "jar" in hits[0].topic.lower() or "label" in hits[0].topic.lower()


def test_a_hit_says_where_its_words_start(ecology):
    hit = ecology.best("nearly dry")
    [(stored,)] = ecology.home.boards.database.rows(
        "SELECT outline FROM outlines WHERE outline LIKE '%nearly dry%'"
    )
    passage = Outline(unsealed_text(stored.encode())).passages(hit.post)[hit.paragraph]
    assert passage.sentences[hit.sentence] == hit.passage == "The pond is nearly dry."


def test_the_scope_is_a_thread_a_board_or_all(shelves):
    first = shelves.add(POND, ADVICE)
    second = shelves.add(POND, name="other.jsonl")

    def places(**scope):
        return {hit[:2] for hit in shelves.find("Friday", **scope).hits}

    assert places() == {(first, "pond"), (first, "advice"), (second, "pond")}
    assert places(board=first) == {(first, "pond"), (first, "advice")}
    assert places(board=first, thread="advice") == {(first, "advice")}
    assert places(board=second, thread="advice") == places(board="gone") == set()


def test_a_longer_limit_only_adds_hits(ecology):
    assert ecology.posts("professor", limit=2) == ecology.posts("professor")[:2]
    assert ecology.posts("professor", limit=0) == []


def test_most_of_her_words_must_be_there_for_a_good_match(ecology):
    assert ecology.find("submarine") == ([], False)
    hits, is_good = ecology.find("pond submarine engine oil")
    assert hits
    assert not is_good


@pytest.mark.parametrize("typed", ["mniibus", "minibs", "minibuss", "MINIBSU", "drivingminibus"])
def test_slips_are_forgiven(ecology, typed):
    assert ecology.best(typed).post in ("5", "6")


def test_a_true_word_is_not_taken_for_a_slip(ecology):
    assert ecology.posts("books") == []  # One letter from "boots".


@pytest.mark.parametrize(
    "typed",
    ['"pencil', "pencil*", "NOT pencil", "pencil AND", "NEAR(pencil", "terms:pencil", "-pencil ^"],
)
def test_her_words_are_never_syntax(ecology, typed):
    assert ecology.best(typed).post == "4"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("\"'*():^+-{}\0\n\ud800 ＂́中ก") | st.characters()), st.text())
def test_any_text_is_answered(ecology, words, author):
    assert ecology.posts(f"pencil {words}")
    assert len(ecology.posts(words, author=author, limit=3)) <= 3


@pytest.mark.parametrize(
    ("said", "words", "who"),
    [
        ("Jump to the part about the deadline.", "the deadline", ""),
        ("find where she talks about jars", "jars", ""),
        ("What did he say about jars?", "jars", ""),
        ("can you take me to the bit where they discuss jars, please", "jars", ""),
        ("the post about jars", "jars", ""),
        ("did anyone mention jars", "jars", ""),
        ("what did Dr. Park say about jars", "jars", "Dr. Park"),
        ("part of speech tagging", "part of speech tagging", ""),
        ("find the eigenvalues", "find the eigenvalues", ""),
        ("jump to", "jump to", ""),
    ],
)
def test_spoken_framing_is_taken_off(said, words, who):
    assert unframed(said) == (words, who)


def test_whom_she_names_comes_first(ecology):
    assert ecology.best("what did Cy say about pond samples").post == "7"
    assert ecology.best("what did the instructor say about pond samples").post == "2"
    assert ecology.best("what does the shop say about it").post == "8"


@pytest.mark.parametrize("author", ["Cy", "cy moor", "Moor", "Mooor"])
def test_narrowing_to_an_author(ecology, author):
    assert ecology.posts("samples", author=author) == ["7"]


def test_an_exact_name_shuts_out_longer_ones(shelves):
    posts = post("1", None, "Daniela", "Maps."), post("2", "1", "Dan", "Maps.")
    shelves.add(thread("t", "", *posts))
    assert shelves.posts("maps", author="dan") == ["2"]
    assert shelves.posts("maps", author="dani") == ["1"]
    assert shelves.posts("maps", author="Eve") == []


def test_narrowing_to_staff_and_listing_with_no_words(ecology):
    assert ecology.posts("samples", staff=True) == ["2"]
    assert ecology.posts("", author="Ben") == ["3", "6"]
    assert ecology.posts("") == ecology.posts("?!", staff=True) == []


def test_narrowing_to_unread(shelves):
    board = shelves.add(POND)
    assert set(shelves.posts("minibus", unread=True)) == {"5", "6"}
    [brief] = (brief for brief in shelves.home.boards.briefs(board) if brief.id == "5")
    shelves.home.marks.save(Place(board), [(board, "pond", "5", brief.version)])
    assert shelves.posts("minibus", unread=True) == ["6"]


def test_a_short_reply_inherits_its_segments_keywords(shelves):
    asked = post("1", None, "Ana", "Is the herbarium open on Friday? It is usually shut on Friday.")
    shelves.add(thread("t", "Friday", asked, post("2", "1", "Lee", "Open on Friday.")), POND)
    shelves.find("ready")
    shelves.home.marks.correct(shelves.home.boards.cards()[0].key, "t", "2", False)
    assert shelves.posts("herbarium") == ["1", "2"]
    shelves.home.marks.correct(shelves.home.boards.cards()[0].key, "t", "2", True)
    assert shelves.posts("herbarium") == ["1"]


def test_keywords_go_from_broad_to_narrow_and_never_across_a_new_topic():
    tree = [
        ("root", None, "opening"),
        ("narrow", "root", "specific"),
        ("narrower", "narrow", "specific"),
        ("broad", "root", "general"),
        ("other", "root", "new"),
        ("detail", "other", "specific"),
    ]
    topics = [Topic(*head, (), "", "", ()) for head in tree]
    found = inherited_keywords(topics, {name: Counter([name]) for name, _, _ in tree})
    assert {name: set(words) for name, words in found.items()} == {
        "root": {"broad"},
        "narrow": {"root", "broad"},
        "narrower": {"narrow", "root", "broad"},
        "broad": set(),
        "other": set(),
        "detail": {"other"},
    }


def test_quotations_and_signatures_are_not_the_authors_words(ecology):
    assert ecology.posts("second year") == []
    assert ecology.best("jars labels", author="Ana").passage.startswith("Yes")


def test_a_spoiler_is_found_but_not_spoken(shelves):
    body = '<p>My answer follows.</p><div class="spoiler">The butler did it.</div>'
    alone(shelves, body, format="html")
    assert "butler" not in shelves.best("butler").passage


def test_a_line_of_a_pasted_log_is_found(shelves):
    log = [f"12:00:{n} worker {n} started and is waiting for a job" for n in range(20_000)]
    log[15_000] = "12:01:00 segfault in libpond"
    alone(shelves, "It broke:\n\n```\n" + "\n".join(log) + "\n```", format="markdown")
    assert shelves.best("segfault").passage == "12:01:00 segfault in libpond"


def test_a_long_sentence_is_cut_round_her_words(shelves):
    filler = "we walked along the long river past the old mill and the quiet farm and"
    alone(shelves, f"Yesterday {filler} {filler} saw a kingfisher and {filler} went home.")
    passage = shelves.best("kingfisher").passage
    assert "saw a kingfisher" in passage
    assert len(passage.split()) <= 20
    assert passage[0] == passage[-1] == "…"


def test_cutting_keeps_a_negation(shelves):
    filler = "after the long walk past the old mill and the quiet farm beside the river"
    alone(shelves, f"You must not, {filler} or {filler}, feed the kingfisher.")
    assert shelves.best("kingfisher").passage.startswith("You must not")


@pytest.mark.parametrize(
    ("body", "typed"),
    [
        ("La entrega de las prácticas es el viernes, y no hay más tiempo para ellas.", "practica"),
        ("Die Prüfungen sind am Freitag, und wir haben dafür nicht viel Zeit.", "Prüfung"),
        ("Я не знаю, когда будут экзамены, и что нам для них нужно.", "экзаменов"),
        ("Я не знаю, когда будут экзамены, и что нам для них нужно.", "экзамеын"),
        ("期末考试的截止日期是星期五。", "截止日期"),
        ("期末考试的截止日期是星期五。", "考"),
        ("レポートの締め切りは金曜日です。", "金曜日"),
        ("보고서 마감일은 금요일입니다.", "마감일"),
        ("The café opens at nine, and it is never full.", "cafe"),
    ],
)
def test_other_languages_and_scripts(shelves, body, typed):
    alone(shelves, body)
    hits, is_good = shelves.find(typed)
    assert (hits[0].passage, is_good) == (body, True)
