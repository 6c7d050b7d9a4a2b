"""Her own keys, verbosity, the help and the tutorial."""

from unittest.mock import Mock

from course import CLINIC, ONE_TOPIC, POND
from listener import BACKSPACE, ENTER

from icare.app.terminal import mouth
from icare.settings import load_settings
from icare.utterance import Utterance


def test_a_bound_key_works_at_once_backwards_with_shift_and_for_good(computer, in_thread):
    assert in_thread.tell("bind j to next topic") == ["j: next topic."]
    assert in_thread.press("j").startswith("Jars and labels")
    assert in_thread.press("J").startswith("Pond survey, 1 of 4")
    assert in_thread.tell("bind t to nothing") == ["t now does nothing."]
    she = computer.open()
    she.hear_until("Space carries on")
    assert she.press("t").startswith("t does nothing")
    assert she.ask("?")[0] == "j: next topic."


def test_keys_can_be_named_as_people_write_them(computer):
    computer.data.mkdir()
    names = '"ctrl+n" = "next topic"\n"shift g" = "last topic"\nf2 = "where am I"\n5 = "list"'
    (computer.data / "config.toml").write_text(f"[keys]\n{names}")
    she = computer.open(computer.write(POND))
    she.hear_until("question mark")
    assert she.press("\x0e").startswith("Jars")
    assert she.press("G").startswith("Minibus")
    assert she.press("\x1bOQ").startswith("Minibus, topic 4")
    assert she.press("5").startswith("1. Pond survey")


def test_a_bad_binding_gets_one_sentence(computer):
    she = computer.open("--set=keys.j=nxt post", "--set=keys.alt+j=list", computer.write(POND))
    assert she.hear_until("In your settings")[-1].startswith('In your settings, "alt+j" is no key')
    assert she.ask("j") == [
        'j is bound to "nxt post", which is no command; type bind j to next post.'
    ]
    assert she.tell("bind control c to list")[0].startswith('"control c" is no key')
    assert she.tell("bind j to dance")[0].startswith('No command "dance"')
    assert she.tell("bind j") == ["Say it as: bind j to next post."]


def test_verbosity_changes_the_header_and_is_kept(computer):
    typed = "staff answer\nless detail\nread\nmore detail\nmore detail\n"
    said = computer.lines(*ONE_TOPIC, computer.write(CLINIC), typed=typed)
    said += computer.lines(*ONE_TOPIC, typed="read\n")
    assert [line.partition(": ")[0] for line in said if line.startswith("Lee")] == [
        "Lee, staff, to Ana",
        "Lee, staff",
        "Lee, staff, to Ana, 5 March 2021 at 12:00",
    ]


def test_a_pronunciation_is_kept_and_leaves_the_print_alone(computer):
    said = computer.lines(computer.write(POND), typed="pronounce pond as lake\nread\n")
    assert "screen reader has its own dictionary" in said[2]
    assert "pond samples" in said[3]
    assert 'pronounce.pond = "lake"' in "\n".join(computer.lines("config"))


def test_the_help_is_short_and_leads_to_every_key(in_thread):
    first = [in_thread.press("?"), *in_thread.hear_until("Question mark again")]
    assert len(" ".join(first).split()) < 80
    assert in_thread.press("?") == "1. Moving."
    in_thread.hear_until("Type a number")
    in_thread.press("1" + ENTER)
    assert in_thread.ask("")[0] == "t, or next topic."
    assert in_thread.tell("help k") == ["k, or next link."]
    assert "Hash, or add bookmark." in in_thread.tell("help with bookmarks")


def test_the_tutorial_is_done_by_following_it_in_two_minutes(computer):
    computer.options[0] = "--set=topics.embeddings=false"
    she = computer.open("tutorial")
    named = {"Enter": ENTER, "Backspace": BACKSPACE, "3": "3" + ENTER, "Slash": "/deadline" + ENTER}
    heard = she.hear_until("Press ")
    while not heard[-1].startswith("That is the tutorial"):
        key = heard[-1].split()[1]
        heard.append(she.press(named.get(key, key)))
        assert not heard[-1].startswith(("Press ", "No "))
        while not heard[-1].startswith(("Press ", "That is")):
            heard.append(she.hear())
    assert len(" ".join(heard).split()) <= 2 * 200


def test_the_tutorial_lets_her_wander_off(computer):
    she = computer.open("tutorial")
    she.hear_until("Press d")
    assert she.ask("w")[-1] == "Press d for the first thread."
    she.ask("w"), she.ask("w")
    assert she.ask("w")[-1].startswith("Tutorial ended")
    assert len(she.ask("w")) == 1


def mouth_with(monkeypatch, *overrides, **voice):
    """Return a mouth, the stand-in for its voice, and the callbacks that the voice was given."""
    stand_in, callbacks = Mock(**voice), {}
    monkeypatch.setattr(mouth, "open_voice", lambda _, **given: callbacks.update(given) or stand_in)
    settings = load_settings(None, overrides)
    return mouth.Mouth(settings, lambda call, *args: call(*args), Mock()), stand_in, callbacks


def test_the_voice_gets_her_pronunciations_as_whole_words(monkeypatch, capsys):
    overrides = "pronounce.sql=sequel", "pronounce.C++=see plus plus", "pronounce.IT=I T"
    speaker, voice, _ = mouth_with(monkeypatch, *overrides, replaces_printing=False)
    speaker.say(Utterance.of(text := "Ask IT if it is SQL, MySQL or C++."))
    voice.say.assert_called_once_with(["Ask I T if it is sequel, MySQL or see plus plus."])
    assert capsys.readouterr().out == f"{text}\n"


def test_what_a_failed_screen_reader_lost_is_given_again(monkeypatch, capsys):
    speaker, _, callbacks = mouth_with(monkeypatch, replaces_printing=True)
    speaker.say(Utterance.of("Ana: Ponds."))
    callbacks["on_failed"]("It has gone.")
    assert (capsys.readouterr().out, speaker.notices) == ("", ["Ana: Ponds.", "It has gone."])
