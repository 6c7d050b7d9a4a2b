import gzip
import socket
import threading
from types import SimpleNamespace

import pytest

from scrapers import limits, web
from scrapers.errors import SourceError
from scrapers.sources import Limits

FINE = (200, b"fine")


@pytest.fixture
def clock(monkeypatch):
    """Stands still, and notes each wait in place of waiting."""
    waits = []

    def wait(seconds, until=None):
        if until:
            until.wait(seconds)
        elif seconds > 0:
            waits.append(seconds)

    monkeypatch.setattr(web, "time", SimpleNamespace(monotonic=lambda: sum(waits)))
    monkeypatch.setattr(web, "wait", wait)
    return waits


@pytest.fixture
def said():
    return []


@pytest.fixture
def get(site, clock, said):
    def fetch(*answers, address=f"{site.address}/", timeout=10, retries=2):
        site.routes["/"] = list(answers)
        return web.Client(address, Limits(timeout, retries, 0, 1), said.append).fetch(address)

    return fetch


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        for _ in range(150):
            threading.Event().wait(0.02)
            handler.wfile.write(b"x")

    return answer


def test_faults_are_retried_with_a_growing_wait(get, clock, said):
    assert get((500,), lambda handler: None, FINE).content == b"fine"
    assert (clock, said) == ([0.5, 1], [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((503,), r"has a fault \(error 503\)"),
        ((429,), "too many requests"),
        ((200, b"half", {"Content-Length": 100}), "broken answer"),
        ((200, b"not gzip", {"Content-Encoding": "gzip"}), "broken answer"),
        (lambda handler: handler.wfile.write(b"nonsense\r\n"), "cannot be reached"),
    ],
)
def test_retries_are_bounded(get, site, answer, cause):
    with pytest.raises(SourceError, match=cause):
        get(answer)
    assert len(site.asked) == 3


def test_a_refusal_is_not_retried(get, site):
    assert get((404,)).status == 404
    assert len(site.asked) == 1


@pytest.mark.parametrize(
    ("retry_after", "wait"),
    [("30", 30), ("Mon, 02 Mar 2026 10:00:30 GMT", 30), ("soon", 0.5), ("nan", 0.5), ("1", 1)],
)
def test_retry_after(get, clock, said, retry_after, wait):
    headers = {"Retry-After": retry_after, "Date": "Mon, 02 Mar 2026 10:00:00 GMT"}
    assert get((429, b"", headers), FINE).status == 200
    assert clock == [wait]
    assert said == (["The site is busy; waiting 30 seconds."] if wait == 30 else [])


def test_a_long_wait_is_left_to_her(get, clock):
    with pytest.raises(SourceError, match="wait of 60 minutes"):
        get((503, b"", {"Retry-After": "3600"}))
    assert clock == []


def test_requests_are_paced_after_the_first_twelve(site, clock):
    client = web.Client(site.address, Limits(10, 0, 2, 1), print)
    for _ in range(14):
        client.fetch(site.address, "*/*")
    assert clock == [2, 2]


@pytest.mark.parametrize(
    "answer",
    [
        lambda handler: threading.Event().wait(1),
        drip(b"HTTP/1.0 200 OK\r\nSlow: "),
        drip(b"HTTP/1.0 200 OK\r\n\r\n"),
    ],
    ids=["silence", "dripping headers", "dripping body"],
)
def test_a_slow_site_is_given_up(get, said, answer):
    with pytest.raises(SourceError, match="takes too long"):
        get(answer, timeout=0.15, retries=1)
    assert said == ["The site is slow; trying again."]


@pytest.mark.parametrize("status", [200, 302])
def test_the_size_limit_applies_after_decompression(get, site, status):
    packed = gzip.compress(bytes(limits.LARGEST_ANSWER + 1), 1)
    with pytest.raises(SourceError, match="more than 20 megabytes"):
        get((status, packed, {"Content-Encoding": "gzip", "Location": "/next"}))
    assert site.asked == ["/"]


def test_redirects_are_followed_within_a_bound(get, site):
    site.routes["/moved"] = FINE
    assert get((301, b"", {"Location": "/moved"})).address == f"{site.address}/moved"
    with pytest.raises(SourceError, match="redirects without end"):
        get((302, b"", {"Location": "/"}))


@pytest.mark.parametrize("location", ["file:///no/such/file", "http://[broken"])
def test_a_redirect_must_be_to_the_web(get, location):
    with pytest.raises(SourceError, match="no web address"):
        get((302, b"", {"Location": location}))


def test_a_closed_port(get):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(SourceError, match="cannot be reached"):
            get(address=f"http://127.0.0.1:{held.getsockname()[1]}/")


def test_a_site_without_tls(get, site, clock):
    with pytest.raises(SourceError, match="no secure connection"):
        get(address=site.address.replace("http", "https"))
    assert clock == []


def test_no_password_is_sent_unasked(get, site, save, monkeypatch):
    monkeypatch.setenv("NETRC", str(save("default login ana password made-up")))
    get(FINE)
    assert "Authorization" not in site.last_headers


def test_a_cookie_that_the_site_deletes_is_no_longer_sent(site):
    client = web.Client(site.address, Limits(10, 0, 0, 1), print)
    client.secrets.cookies = dict.fromkeys(["aged", "dated", "namesake", "kept"], "1")
    past = "Expires=Thu, 01-Jan-1970 00:00:01 GMT"
    cookies = ["aged=; Max-Age=0", f"dated=x; {past}; Path=/", "namesake=; Max-Age=0; Path=/other"]
    site.routes["/"] = 200, b"", {"Set-Cookie": cookies}
    client.fetch(site.address + "/")
    assert set(client.secrets.cookies) == {"namesake", "kept"}
