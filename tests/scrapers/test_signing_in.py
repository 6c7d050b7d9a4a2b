import pytest

from scrapers.errors import SignInError, SourceError
from scrapers.limits import Limits
from scrapers.origins import Secrets
from scrapers.signing_in.ways import sign_in, ways_of
from scrapers.site import Site
from scrapers.web import Client


class Campus(Site):
    token_help, password_user = "See your settings.", "email"
    find = forums = heads = thread = None

    def account(self):
        headers = {"Authorization": f"Bearer {self.client.secrets.token}"}
        answer = self.client.fetch(f"{self.root}/me", headers=headers)
        if answer.status != 200:
            raise SignInError("It needs you to sign in, so run icare login with its address.")
        return answer.content.decode()

    def use_password(self, user, password):
        self.client.fetch(f"{self.root}/login", form={"user": user, "password": password})


def campus_at(root):
    old = Secrets("old", {"session": "old"})
    return Campus(root, Client(root, Limits(10, 0, 0, 1), print, old))


@pytest.fixture
def campus(site):
    site.routes["/me"] = (200, b"Ada")
    return campus_at(site.address)


@pytest.mark.parametrize(
    "pasted",
    ["7~a=", " 7~a=\r\n", '"7~a="', "“7~a=”", "\ufeffbearer 7~a=", "'Authorization: Bearer 7~a='"],
)
def test_a_pasted_token_is_cleaned_and_tried_alone(campus, site, pasted):
    shared = campus.client.secrets
    assert sign_in(campus, "token", secret=pasted) == "Ada"
    assert campus.client.secrets is shared and shared == Secrets("7~a=")
    assert site.last_headers["Authorization"] == "Bearer 7~a=" and not site.last_headers["Cookie"]


@pytest.mark.parametrize("pasted", ["", '""', "hush\nX: y", "hush hush", "hushé", "hush" * 9999])
def test_what_is_no_token_is_refused_unsent_and_unquoted(campus, site, pasted):
    with pytest.raises(SignInError) as caught:
        sign_in(campus, "token", secret=pasted)
    assert "hush" not in str(caught.value) and not site.asked


@pytest.mark.parametrize(("status", "cause"), [(401, "did not accept that token"), (500, "fault")])
def test_a_failure_keeps_the_old_secrets(campus, site, status, cause):
    site.routes["/me"] = (status, b"", {"Set-Cookie": "session=guest"})
    with pytest.raises(SourceError, match=cause):
        sign_in(campus, "token", secret="new")
    assert campus.client.secrets == Secrets("old", {"session": "old"})


def test_a_site_with_no_route_for_her_name(campus, site):
    del site.routes["/me"]
    assert sign_in(campus, "token", secret="new") == ""
    assert campus.client.secrets.token == "new"


def test_a_password_keeps_its_spaces_and_is_not_kept(campus, site):
    site.routes["POST /login"] = (200, b"", {"Set-Cookie": "session=new"})
    assert sign_in(campus, "password", " ada ", " a b \r\n") == "Ada"
    assert site.received[0].body == b"user=ada&password=+a+b+"
    assert campus.client.secrets == Secrets("", {"session": "new"})


@pytest.mark.parametrize("way", ["browser", "token", "password"])
def test_plain_http_is_refused_before_any_request(way):
    campus = campus_at("http://learn.example.invalid")
    campus.client.fetch = campus.browser_sign_in = None
    with pytest.raises(SourceError, match="without encryption"):
        sign_in(campus, way, "ada", "hush")


def test_only_the_platforms_ways_are_offered(campus):
    assert ways_of(campus) == ["browser", "token", "password"]
    campus.token_help = ""
    with pytest.raises(SignInError, match="takes no token"):
        sign_in(campus, "token", secret="new")
