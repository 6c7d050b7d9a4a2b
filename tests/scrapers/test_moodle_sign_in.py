"""Signing in to Moodle with a pasted token or link, and through a browser."""

import base64

import pytest
import requests
from headless import HTML, headless_browser, within
from moodle_stand_in import QUESTIONS, moodle_site
from student import Student

from scrapers.errors import SignInError
from scrapers.signing_in.ways import sign_in
from scrapers.site import BrowserView


def link(token, scheme="moodlemobile"):
    return f"{scheme}://token=" + base64.b64encode(f"{'0' * 32}:::{token}:::x".encode()).decode()


@pytest.mark.parametrize(
    "pasted",
    [
        lambda token: f" {token}\n",
        link,
        lambda token: link(token, "campusapp").rstrip("=") + "/",
        lambda token: link(token).replace("=", "%3D").replace("%3D", "=", 1),
    ],
)
def test_a_token_or_an_app_link_is_taken(pasted):
    with moodle_site() as moodle:
        site = Student(moodle.root).site
        site.use_token(pasted(moodle.token))
        assert site.account() == "Robin Reader"


@pytest.mark.parametrize("pasted", ["moodlemobile://token=!", "moodlemobile://token=é", "a b", ""])
def test_anything_else_is_refused_unsent(pasted):
    with pytest.raises(SignInError, match="no Moodle token"):
        Student("https://moodle.example/my/courses.php").site.use_token(pasted)


def test_no_password_is_sent_without_encryption():
    site = Student("http://moodle.example/my/courses.php").site
    with pytest.raises(SignInError, match="without encryption"):
        site.use_password("robin", "secret")
    assert not site.client.requests_made


def test_the_launch_link_must_answer_this_passport():
    with moodle_site(login_type=2, folder="/learn") as moodle:
        site = Student(moodle.address(QUESTIONS)).site
        start, take = site.browser_sign_in()
        asked = len(moodle.server.asked)
        at_login = [start, f"{moodle.root}/login/index.php"]
        assert not take(BrowserView({"MoodleSession": "visitor"}, at_login, "Log in", {}))
        assert len(moodle.server.asked) == asked
        with pytest.raises(SignInError, match="another site or sign-in"):
            site.use_token(link(moodle.token))
        cookies = {"MoodleSession": moodle.session}
        launched = requests.get(start, cookies=cookies, allow_redirects=False).headers["Location"]
        assert take(BrowserView(cookies, [*at_login, launched], "", {}))
        assert (site.client.secrets.token, site.client.secrets.cookies) == (moodle.token, {})


@pytest.mark.parametrize(
    ("web_services", "login_type", "gives_token"),
    [(False, 2, False), (True, 1, False), (True, 2, True)],
)
def test_a_signed_in_page_gives_a_token_if_it_can_and_else_cookies(
    web_services, login_type, gives_token
):
    with moodle_site(web_services=web_services, login_type=login_type) as moodle:
        student = Student(moodle.address(QUESTIONS))
        start, take = student.site.browser_sign_in()
        assert ("launch.php" in start) == gives_token
        home = [f"{moodle.root}/my/"]
        assert not take(BrowserView({"MoodleSession": "visitor"}, home, "Welcome", {}))
        assert take(BrowserView({"MoodleSession": moodle.session}, home, "Dashboard", {}))
        assert bool(student.site.client.secrets.token) == gives_token
        assert len(student.sync()) == 2


@pytest.mark.parametrize("web_services", [True, False], ids=["token", "cookie"])
def test_real_chromium_goes_through_a_sign_on(web_services, site, tmp_path, monkeypatch):
    monkeypatch.setenv("ICARE_BROWSER", str(headless_browser(tmp_path)))
    with moodle_site(web_services=web_services, login_type=2, folder="/learn") as moodle:
        student, routes = Student(moodle.address(QUESTIONS)), moodle.server.routes
        onwards = "/login/index.php?testsession=5"
        routes["/learn/login/index.php"] = (303, b"", {"Location": f"{site.address}/"})
        site.routes["/"] = 200, f'<script>location = "{moodle.root}/auth/"</script>'.encode(), HTML
        routes["/learn/auth/"] = moodle._redirect(onwards, moodle.session)
        routes[f"/learn{onwards}"] = moodle.server.otherwise
        assert sign_in(student.site, "browser", cancelled=within(150)) == "Robin Reader"
        assert bool(student.site.client.secrets.token) == web_services
        assert len(student.sync()) == 2
        assert not any(moodle.token in path for path in site.asked)
