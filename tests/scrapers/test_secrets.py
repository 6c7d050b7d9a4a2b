"""The HTTP layer's rules on where a secret goes, and on sending a post once."""

import traceback

import pytest
from loopback import serving

from scrapers import web
from scrapers.errors import NotSentError, SourceError
from scrapers.limits import Limits
from scrapers.origins import Secrets, is_confidential, origin_of

SECRET = {"headers": {"X-Token": "hush"}, "query": {"token": "hush"}}


def client_for(root):
    return web.Client(root, Limits(5, 1, 0, 1), print, Secrets("hush", {"session": "hush"}))


def told(request):
    return f"{request.path} {request.headers} {request.body}".count("hush")


@pytest.fixture
def client(site):
    return client_for(site.address)


@pytest.fixture
def other():
    with serving() as server:
        server.otherwise = (200, b"", {"Set-Cookie": "session=theirs"})
        yield server


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_carries_nothing_away(client, site, other, status):
    site.routes["/"] = (status, b"", {"Location": f"{other.address}/file"})
    client.download(f"{site.address}/", **SECRET)
    client.download(f"{other.address}/file", **SECRET)
    assert [told(each) for each in site.received + other.received] == [3, 0, 0]
    assert client.secrets.cookies == {"session": "hush"}


@pytest.mark.parametrize("status", [307, 308])
def test_a_password_is_not_sent_on(client, site, other, status):
    site.routes["POST /"] = (status, b"", {"Location": other.address})
    with pytest.raises(SourceError, match="another site"):
        client.fetch(f"{site.address}/", form={"password": "hush"})
    assert not other.received


def test_a_renewed_cookie_is_kept(client, site):
    site.routes["/"] = (200, b"", {"Set-Cookie": "session=new; Path=/; HttpOnly"})
    client.fetch(f"{site.address}/")
    assert client.secrets.cookies == {"session": "new"}


def test_an_error_holds_no_secret():
    with serving() as gone:
        address = gone.address
    with pytest.raises(SourceError) as caught:
        client_for(address).fetch(address, **SECRET)
    assert "hush" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("answer", [(500,), lambda handler: None], ids=["fault", "hang-up"])
def test_a_post_that_may_have_arrived_is_not_repeated(client, site, answer):
    site.routes["POST /"] = answer
    with pytest.raises(SourceError) as caught:
        client.fetch(f"{site.address}/", json={}, writes=True)
    assert len(site.asked) == 1 and not isinstance(caught.value, NotSentError)


def test_a_post_that_cannot_have_arrived_says_so(client, site):
    site.routes["POST /"] = (429,)
    with pytest.raises(NotSentError):
        client.fetch(f"{site.address}/", json={}, writes=True)
    with serving() as gone:
        address = gone.address
    with pytest.raises(NotSentError):
        client_for(address).fetch(address, json={}, writes=True)


def test_a_token_is_not_sent_without_encryption(client, site, monkeypatch):
    monkeypatch.setattr(web, "is_confidential", lambda origin: False)
    with pytest.raises(SourceError, match="without encryption"):
        client.fetch(site.address, **SECRET)
    assert not site.asked


def test_origins():
    assert origin_of("HTTPS://Learn.Example:443/a") == "https://learn.example"
    assert origin_of("https://learn.example@other.example") == ""
    assert all(map(is_confidential, ["https://a.example", "http://localhost", "http://[::1]:1"]))
    assert not any(map(is_confidential, ["http://a.example", "http://127.0.0.1.example"]))
