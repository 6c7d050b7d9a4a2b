"""Real Chromium goes through a sign-on on loopback. The pages' scripts stand in for her."""

import os
import shutil
import sys

import psutil
import pytest
from headless import HTML, headless_browser, within
from loopback import serving

from scrapers.errors import SignInError, SourceError
from scrapers.limits import Limits
from scrapers.signing_in.ways import sign_in
from scrapers.site import BrowserSignIn, Site
from scrapers.web import Client


class Campus(Site):
    find = forums = heads = thread = None

    def account(self):
        answer = self.client.fetch(f"{self.root}/me", follow=False)
        if answer.status != 200:
            raise SignInError("It needs you to sign in, so run icare login with its address.")
        return answer.content.decode()


def campus_at(root):
    return Campus(root, Client(root, Limits(10, 0, 0, 1), lambda sentence: None))


def page(script, **headers):
    return 200, f"<p>Welcome</p><script>{script}</script>".encode(), HTML | headers


def if_signed_in(answer, otherwise):
    def route(handler):
        handler.answer(
            *answer if "session=hers" in handler.headers.get("Cookie", "") else otherwise
        )

    return route


def everything(requests):
    return " ".join(f"{each.path} {each.headers} {each.body}" for each in requests)


@pytest.fixture
def browser(tmp_path, monkeypatch):
    script = headless_browser(tmp_path)
    monkeypatch.setenv("ICARE_BROWSER", str(script))
    yield script
    left = psutil.Process().children(recursive=True)
    assert not [child for child in left if "chrom" in child.name()]


def set_up_sign_on(site, sign_on, home, away, domain=""):
    site.routes = {
        "/": if_signed_in(
            page("document.cookie = 'csrf=scripted'"), (302, b"", {"Location": f"{away}/login"})
        ),
        "/back": (302, b"", {"Location": "/", "Set-Cookie": f"session=hers; HttpOnly{domain}"}),
        "/me": if_signed_in((200, b"Ada"), (401,)),
    }
    form = b"<form method=post><input name=password value=her-password></form>"
    script = f"<script>document.cookie = 'hint=sso-script{domain}'; document.forms[0].submit()"
    back = {"Location": f"{home}/back?ticket=1", "Set-Cookie": f"idp=sso-master{domain}"}
    sign_on.routes = {
        "/login": (200, form + script.encode() + b"</script>", HTML),
        "POST /login": (303, b"", back),
        "/file": (200, b"notes"),
    }


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"], ids=["another port", "another host"])
def test_which_secrets_each_origin_receives(browser, site, host):
    with serving() as sign_on:
        away = f"http://{host}:{sign_on.server_port}"
        set_up_sign_on(site, sign_on, site.address, away)
        campus = campus_at(site.address)
        assert sign_in(campus, "browser", cancelled=within(150)) == "Ada"
        assert "her-password" in everything(sign_on.received)
        assert "her-password" not in everything(site.received)
        assert "session=hers" not in everything(sign_on.received)
        # On one host, nothing tells which port's script set a cookie.
        scripted = {"csrf": "scripted"} if host == "localhost" else {}
        assert campus.client.secrets.cookies == {"session": "hers"} | scripted

        sign_on.received.clear()
        site.routes["/302"] = (302, b"", {"Location": f"{away}/file"})
        site.routes["/307"] = (307, b"", {"Location": f"{away}/file"})
        for address in (f"{site.address}/302", f"{site.address}/307", f"{away}/file"):
            assert campus.download(address).content == b"notes"
        from_icare = [r for r in site.received if "iCare" in r.headers["User-Agent"]]
        assert "session=hers" in from_icare[-1].headers["Cookie"]
        assert "sso-" not in everything(from_icare)
        assert [each.headers["Cookie"] for each in sign_on.received] == [None] * 3

    arguments = browser.with_suffix(".arguments").read_text().splitlines()
    assert "--force-renderer-accessibility" in arguments and "--headless" not in arguments
    assert ("--no-sandbox" in arguments) == (os.geteuid() == 0)
    [profile] = [each.partition("=")[2] for each in arguments if each.startswith("--user-data-dir")]
    assert not os.path.exists(profile)  # noqa: PTH110


def test_the_sign_ons_cookies_for_the_whole_university_are_left(browser, site):
    from scrapers.signing_in.browser import sign_in_with_browser

    with serving() as sign_on:
        # Chromium itself takes every name under localhost for loopback.
        home = f"http://learn.uni.localhost:{site.server_port}"
        away = f"http://sso.uni.localhost:{sign_on.server_port}"
        set_up_sign_on(site, sign_on, home, away, "; Domain=uni.localhost")
        campus, views = campus_at(home), []

        def take(view):
            views.append(view)
            return "csrf" in view.cookies

        site.routes["/start"] = (302, b"", {"Location": home})
        campus.browser_sign_in = lambda: BrowserSignIn(f"{site.address}/start", take)
        sign_in_with_browser(campus, within(150))
    assert "sso-master" in everything(site.received)
    assert views[-1].cookies == {"session": "hers", "csrf": "scripted"}


APP = "moodlemobile://token=QWJj+ZA/Zg=="


@pytest.mark.parametrize(
    "launch",
    [(302, b"", {"Location": APP}), page(f"location = '{APP}'"), page("open('/pop-up')")],
    ids=["redirect", "script", "pop-up"],
)
def test_an_apps_address_reaches_the_platform_unchanged(browser, site, launch):
    site.routes = {"/": launch, "/pop-up": (302, b"", {"Location": APP}), "/me": (200, b"Ada")}
    campus = campus_at(site.address)
    campus.browser_sign_in = lambda: BrowserSignIn(site.address, lambda view: APP in view.addresses)
    assert sign_in(campus, "browser", cancelled=within(50)) == "Ada"


def test_only_the_sites_own_page_is_read(browser, site):
    with serving() as sign_on:
        stay = f"localStorage.key1 = 'sso'; setTimeout(() => location = '{site.address}/in', 1500)"
        sign_on.routes["/"] = page(stay)
        site.routes["/"] = (302, b"", {"Location": sign_on.address})
        site.routes["/in"] = page("localStorage.token = 'hers'")
        site.routes["/me"] = (200, b"Ada")
        campus, views = campus_at(site.address), []
        campus.browser_sign_in = lambda: BrowserSignIn(
            site.address, lambda view: views.append(view) or bool(view.storage)
        )
        sign_in(campus, "browser", cancelled=within(150))
    assert (views[-1].text, views[-1].storage) == ("Welcome", {"token": "hers"})
    at_sign_on = [view for view in views if view.addresses[-1:] == (f"{sign_on.address}/",)]
    assert at_sign_on and not any(view.text or view.storage for view in at_sign_on)


def test_cancelling_while_a_page_asks_a_question(browser, site):
    site.routes["/"] = page("confirm('Stay signed in?'); fetch('/dismissed')")
    campus = campus_at(site.address)
    campus.client.secrets.token = "old"
    with pytest.raises(SignInError, match="cancelled"):
        sign_in(campus, "browser", cancelled=within(1))
    assert "/dismissed" not in site.asked
    assert campus.client.secrets.token == "old"


def test_she_closes_the_browser(browser, site):
    def quit_it():
        for child in psutil.Process().children(recursive=True):
            if "--remote-debugging-pipe" in child.cmdline() and site.asked:
                child.terminate()
                break

    site.routes["/"] = page("")
    with pytest.raises(SignInError, match="browser closed before"):
        sign_in(campus_at(site.address), "browser", cancelled=quit_it)


def test_a_site_that_is_down(browser):
    with serving() as gone:
        address = gone.address
    with pytest.raises(SourceError, match="does not open in the browser"):
        sign_in(campus_at(address), "browser", cancelled=within(150))


def test_no_display(site, monkeypatch):
    if sys.platform != "linux" or not shutil.which("chromium"):
        pytest.skip("needs Chromium on Linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "ICARE_BROWSER"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SourceError, match="no desktop"):
        sign_in(campus_at(site.address), "browser")


def test_no_such_browser(site, monkeypatch):
    monkeypatch.setenv("ICARE_BROWSER", "no-such-browser")
    with pytest.raises(SourceError, match="names no program"):
        sign_in(campus_at(site.address), "browser")


def test_no_extra(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(SourceError, match=r"\.\[browser\]"):
        sign_in(campus_at(site.address), "browser")
