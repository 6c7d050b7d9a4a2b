from dataclasses import replace

import pytest
from foreign import foreign_threads

from icare.settings import load_settings
from icare.text.parse import parse_thread
from icare.text.sentences import sentences
from icare.topics.analysis import analyse
from icare.topics.language.foreign_cues import wording_in_any_language
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import (
    ENGLISH,
    FOREIGN,
    OTHER,
    current_language,
    language_of,
    speaking,
)
from icare.topics.training.scoring import agreement

LANGUAGES = {language.name: language for language in (ENGLISH, *FOREIGN, OTHER)}
SPANISH = "El perro de mi hermano está en la casa que compramos con el dinero de los abuelos. "
ESSAY = "I think that the verb in this sentence is wrong, but I can't tell which of them it is. "


def detected(thread, setting="auto"):
    return language_of(thread, parse_thread(thread), setting).name


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("es", ["spanish"] * 8),
        ("de", ["german"] * 8),
        ("fr", ["french"] * 8),
        ("scripts", ["russian"] * 2 + ["arabic"] * 2 + ["hindi"] * 2 + ["other"] * 4),
    ],
)
def test_a_thread_is_known_by_its_prose(file, names):
    assert [detected(each.thread) for each in foreign_threads(file)] == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Alguém sabe quando é a prova? Eu não estou no grupo da turma.", "portuguese"),
        ("Qualcuno sa quando è l'esame? Non sono nel gruppo della classe.", "italian"),
        ("Weet iemand wanneer het tentamen is? Ik kan het niet vinden.", "dutch"),
        (
            "Czy ktoś wie, kiedy będzie egzamin? Nie mogę znaleźć żadnej wiadomości, proszę.",
            "other",
        ),
        ("시험이 언제인지 아는 사람 있나요?", "other"),
        ("alguien sabe cuando es el examen? tambien necesito mas apuntes", "spanish"),
    ],
)
def test_neighbouring_languages_are_not_confused(text, name, thread_of):
    assert detected(thread_of(text)) == name


@pytest.mark.parametrize(
    "posts",
    [
        [""],
        ["Die hard"],
        ["MIT, Los Angeles, Las Vegas"],
        [f"What does this mean? {SPANISH}", "It says where the dog is, and who paid for it."],
        [SPANISH * 4 + ESSAY * 12],
        [f"> {SPANISH * 20}\n\nIs that right?", "Yes, it is."],
        ["Why?\n\n```\n" + "el = de(la, los) # que es un con\n" * 50 + "```", "Typo."],
        ["y ~ x + e; a <- o * u; y <- y + e"],
        ["How do I print 你好世界 and Привет in the console?", "Set the locale."],
        ["Café résumé for José, Zoë and Björn", "Done."],
    ],
)
def test_english_stays_english(posts, thread_of):
    assert detected(thread_of(*posts)) == "english"


def test_the_setting_overrules_the_prose(thread_of):
    assert detected(thread_of(SPANISH), "de") == "german"
    assert detected(thread_of(SPANISH), "en") == "english"
    assert detected(thread_of(ESSAY), "other") == "other"


@pytest.mark.parametrize(
    ("name", "text", "bare"),
    [
        ("spanish", "¿Cuándo son las prácticas? ¡Y las notas!", "práctica nota"),
        ("spanish", "tambien la evaluacion", "evaluación"),
        ("german", "Außerdem sind die Klausuren für Übungen", "Klausur Übung"),
        ("german", "fuer die Pruefungen", "Prüfung"),
        ("french", "Qu’il n'y a pas d'examens jusqu'à l'été prochain", "examen été prochain"),
        ("french", "L'étudiante s'inscrit aujourd'hui", "etudiants inscrit"),
        ("russian", "Когда будут экзамены?", "будут экзамен"),
        ("other", "試験はいつですか", "試験"),
        ("other", "Czy to już egzamin?", "egzamin"),
        ("other", "我们的考试", "考试"),
    ],
)
def test_a_language_has_its_own_stop_words_and_stems(name, text, bare):
    with speaking(LANGUAGES[name]):
        assert keywords(text) == keywords(bare) != []


def test_one_language_leaves_no_trace_on_the_next():
    with pytest.raises(KeyError), speaking(LANGUAGES["german"]):
        assert keywords("die war") == []
        assert "nicht" in current_language().negations
        raise KeyError
    assert keywords("die war") == ["die", "war"]


@pytest.mark.parametrize(
    ("name", "text", "label"),
    [
        ("spanish", "Cambiando de tema, el equipo necesita jugadores.", "new"),
        ("spanish", "Por cierto, ¿hay huelga mañana?", "new"),
        ("spanish", "¡Muchas gracias, Ana!", "same"),
        ("spanish", "Gracias, ¿y cuándo es el examen?", None),
        ("spanish", "El error no tiene nada que ver con el puntero.", None),
        ("german", "Mal was ganz anderes: Die Mensa ist zu.", "new"),
        ("german", "Ganz allgemein gefragt: Sind Noten gerecht?", "general"),
        ("german", "Vielen Dank für die Hilfe!", "same"),
        ("french", "Rien à voir, mais je vends mon vélo.", "new"),
        ("french", "Plus precisement, que vaut x ?", "specific"),
        ("french", "Merci beaucoup pour l’aide !", "same"),
        ("russian", "Спасибо большое за помощь!", "same"),
        ("other", "谢谢老师的帮助！", "same"),
        ("other", "谢谢。" + "学校图书馆的开放时间从下周开始改变" * 3, None),
    ],
)
def test_thanks_and_announced_turns(name, text, label):
    with speaking(LANGUAGES[name]):
        assert wording_in_any_language(text).announces == label


@pytest.mark.parametrize(
    ("name", "text", "question"),
    [
        ("spanish", "No lo sé. ¿Cuándo es?", "cuándo es?"),
        ("french", "Bon. Qui vient\u202f?", "qui vient?"),
        ("arabic", "متى الامتحان؟ لا أعرف.", "متى الامتحان?"),
        ("hindi", "पता नहीं। परीक्षा कब है?", "परीक्षा कब है?"),
        ("other", "我不知道。考试是哪天？", "考试是哪天?"),
    ],
)
def test_questions_keep_the_authors_words(name, text, question):
    with speaking(LANGUAGES[name]):
        assert wording_in_any_language(text).questions == question


@pytest.mark.parametrize(
    "expected",
    [
        ["Abgabe ist am 15. März, z. B. per Mail.", "Frist: 3. Mai.", "Siehe Abb. 3 dort."],
        ["I am 20.", "My cat is 3.", "It works."],
        ["Il dit « Non ! »", "Puis il part."],
        ["Una ciudad, p. ej. Lima.", "¿Vale?", "Sí."],
        ["कब है?", "आज है।", "कल नहीं।"],
        ["متى؟", "غدا.", "نعم"],
        ["他说：「好。」", "我走了。"],
    ],
)
def test_sentences_end_where_the_language_ends_them(expected):
    assert list(sentences(" ".join(expected))) == expected


@pytest.mark.parametrize("file", ["es", "de", "fr", "scripts"])
def test_topics_by_default_in_any_script(file, embedder):
    true, given = [], []
    for labelled in foreign_threads(file):
        topics = analyse(labelled.thread, load_settings(), embedder).topics
        assert topics == analyse(labelled.thread, load_settings()).topics
        entries = {topic.posts[0]: topic.label for topic in topics}
        true += labelled.labels
        given += [entries.get(post.id, "same") for post in labelled.thread.top_down()[1:]]
    assert agreement(true, given).f1 > 0.65


@pytest.mark.parametrize("file", ["es", "de", "fr", "scripts"])
def test_parents_in_a_flat_thread_beat_hanging_all_from_the_opening_post(file):
    inferred = under_opening = 0
    for thread in (labelled.thread for labelled in foreign_threads(file)):
        opening, *replies = thread.posts
        posts = (opening, *(replace(post, parent=opening.id) for post in replies))
        guessed = analyse(replace(thread, posts=posts, flat=True), load_settings()).thread.posts
        inferred += len({(p.id, p.parent) for p in guessed} & {(p.id, p.parent) for p in replies})
        under_opening += sum(post.parent == opening.id for post in replies)
    assert inferred > under_opening
