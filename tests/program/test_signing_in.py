"""Signing in through the real program, and where her secrets end up."""

import psutil
import pytest
from campus import QUICKLY, all_stored, enrol, exported, with_keyring
from headless import HTML, headless_browser
from listener import ENTER, ESCAPE
from loopback import serving
from moodle_stand_in import OSMOSIS, PASSWORD, QUESTIONS, USER, moodle_site

ADDED = "Added Questions, Biology & Life. 2 threads, 4 posts."
NEEDED = "127.0.0.1 needs you to sign in, so run icare login with its address."


@pytest.fixture
def moodle():
    with moodle_site() as moodle:
        yield moodle


def check_no_secret(moodle, *places):
    for secret in PASSWORD, moodle.token, moodle.session, moodle.sesskey:
        assert not any(secret.encode() in place for place in places)


@pytest.mark.parametrize("web_services", [True, False])
def test_a_password_lasts_until_she_logs_out_and_leaves_no_trace(computer, web_services):
    with_keyring(computer)
    with moodle_site(web_services=web_services) as moodle:
        moodle.attach(moodle.threads[OSMOSIS].first, "notes.txt", b"Salt")
        login = computer.run("login", moodle.root, "--user", USER, typed=PASSWORD + "\n")
        assert (login.stdout, login.stderr) == ("Signed in as Robin Reader.\n", "")
        assert computer.lines("add", moodle.address(QUESTIONS)) == [ADDED]
        assert computer.lines("logout", moodle.root) == ["Signed out of 127.0.0.1."]
        assert computer.complaint("sync") == NEEDED
        threads = exported(computer)
        assert len(threads) == 2 and not moodle.marked_read
        keyring = (computer.folder / "keyring").read_bytes()
        check_no_secret(moodle, all_stored(computer), keyring, repr(threads).encode())


def test_with_no_keyring_a_script_signs_in_for_each_command(computer, moodle):
    computer.options += QUICKLY
    login = computer.run("login", moodle.root, "--token", typed=moodle.token)
    assert "for this run only" in login.stdout and "Give --token to icare add" in login.stderr
    assert computer.complaint("forums", moodle.root) == NEEDED
    forums = computer.lines("forums", moodle.root, "--token", typed=moodle.token)
    assert len(forums) == 4
    assert forums[3] == f"Essays, History. {moodle.root}/mod/forum/view.php?f=4"


def test_a_pasted_site_address_leads_through_a_token_to_her_forums(computer, moodle):
    computer.options += QUICKLY
    listener = computer.open(moodle.root)
    assert listener.hear_until("3. With")[:3] == [
        "127.0.0.1 needs you to sign in.",
        "1. In your browser.",
        "2. Paste a token.",
    ]
    listener.press("2" + ENTER, lines=2)
    listener.press("wrong" + ENTER, lines=0)
    listener.hear_until("did not accept that token")
    listener.press(moodle.token + ENTER, lines=0)
    heard = listener.hear_until("Type a number")
    assert "for this run only" in " ".join(heard) and "4. Essays, History." in heard
    assert listener.hear() == "Up to date: 5 threads."
    family = psutil.Process(listener.process.pid).children(recursive=True)
    given = repr([(child.cmdline(), child.environ()) for child in family]).encode()
    check_no_secret(moodle, listener.printed, all_stored(computer), given)


def test_a_password_that_she_types_again_is_no_keys_and_escape_steps_back(computer, moodle):
    listener = computer.open("login", moodle.root)
    listener.hear_until("3. With")
    listener.press("3" + ENTER + USER + ENTER + "wrong" + ENTER, lines=0)
    listener.hear_until("Escape starts over.")
    listener.press("retyped secret" + ESCAPE, lines=0)
    listener.hear_until("3. With")
    listener.press(ESCAPE, lines=0)
    assert listener.rest()[-1] == "Not signed in. Goodbye."
    assert b"secret" not in listener.printed


def test_an_ended_sign_in_is_one_sentence_and_one_key(computer, moodle):
    with_keyring(computer)
    computer.lines("add", moodle.root, "--token", typed=moodle.token)
    moodle.expire()
    moodle.add_post(OSMOSIS, "<p>The lab is on Friday.</p>")
    listener = computer.open()
    listener.hear_until("question mark for help")
    assert listener.hear() == "127.0.0.1 needs you to sign in again, so press Shift r."
    assert listener.press("d").startswith("Forum rules.")
    assert listener.press("R").startswith("Paste the key")
    listener.press(moodle.token + ENTER, lines=0)
    listener.hear_until("Signed in as Robin Reader.")
    assert listener.hear_until("new post")[-1] == "1 new post. 9 unheard in all."


def test_she_signs_on_in_real_chromium(computer):
    with_keyring(computer)
    computer.variables["ICARE_BROWSER"] = str(headless_browser(computer.folder))
    with moodle_site(login_type=2) as moodle, serving() as sign_on:
        # The page's script stands in for her.
        back = f"{moodle.root}/auth/return"
        sign_on.routes["/"] = 200, f"<script>location = '{back}'</script>".encode(), HTML
        moodle.server.routes["/login/index.php"] = [
            (303, b"", {"Location": sign_on.address + "/"}),
            moodle.server.otherwise,
        ]
        cookie = {"Set-Cookie": f"MoodleSession={moodle.session}; path=/"}
        onwards = {"Location": "/login/index.php?testsession=5"}
        moodle.server.routes["/auth/return"] = 303, b"", cookie | onwards
        result = computer.run("add", moodle.address(QUESTIONS), "--browser")
        assert result.stdout == ADDED + "\n", result.stderr
        assert moodle.token in (computer.folder / "keyring").read_text()
        elsewhere = repr([(r.path, r.headers.items(), r.body) for r in sign_on.received])
        arguments = (computer.folder / "browser.arguments").read_bytes()
        assert sign_on.received
        check_no_secret(
            moodle, elsewhere.encode(), arguments, all_stored(computer), result.stderr.encode()
        )


def test_an_attachment_is_saved_with_her_sign_in_and_never_over_another(computer, moodle):
    moodle.attach(moodle.threads[OSMOSIS].first, "नोट्स: salt?.txt", b"Salt")
    enrol(computer, moodle)
    heard = computer.lines(moodle.thread_address(OSMOSIS), typed="save\nsave\n")
    assert heard[-2:] == [
        "Saved नोट्स salt.txt in Downloads.",
        "Saved नोट्स salt 2.txt in Downloads.",
    ]
    assert [file.read_bytes() for file in (computer.folder / "Downloads").iterdir()] == [
        b"Salt"
    ] * 2


def test_a_private_feeds_key_is_not_spoken_or_exported_or_in_her_state(computer):
    computer.options += QUICKLY
    key = "0123456789abcdef0123456789abcdef"
    item = "<item><guid>{0}</guid><title>Week {0}</title><link>#{0}</link></item>"
    feed = '<rss version="2.0"><channel><title>News</title>{}</channel></rss>'
    with serving() as site:
        path = f"/rss/{key}/forum.xml?token=hush"
        site.routes[path] = 200, feed.format(item.format(1)).encode()
        heard = computer.lines(site.address + path, typed="read\n")
        site.routes[path] = 200, feed.format(item.format(2)).encode()
        heard += computer.lines("sync") + computer.lines("boards")
    threads = exported(computer)
    assert len(threads) == 2
    state = b"".join(file.read_bytes() for file in computer.data.glob("state*"))
    told = repr((heard, threads, state))
    assert site.address.encode() in state and key not in told and "hush" not in told
