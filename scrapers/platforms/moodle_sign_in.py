"""Gets a Moodle token where the site gives one, and otherwise cookies."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable
from secrets import token_hex
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from scrapers.errors import SignInError, nonsense, site_name
from scrapers.fields import Record, record, text
from scrapers.json_api import parsed
from scrapers.origins import is_confidential
from scrapers.platforms.moodle_errors import MaintenanceError
from scrapers.platforms.moodle_route import public_config
from scrapers.site import BrowserSignIn, BrowserView
from scrapers.web import insecure_notice

if TYPE_CHECKING:
    from scrapers.web import Client

_SERVICE = "moodle_mobile_app"
_LOGIN = "/login/index.php"
_THROUGH_A_BROWSER = (2, 3)
# A site with an app of its own has its own scheme, and a browser may add a final slash.
_APP_LINK = re.compile(r"[a-z][a-z0-9+.-]*://token=(\S+)", re.IGNORECASE)
_STILL_SIGNING_IN = ("/login/", "/auth/", "/tool/mfa/", "/policy")


class Entrance:
    def __init__(self, root: str, client: Client) -> None:
        self._root, self._client = root, client
        self._signatures: set[str] = set()
        """What a link must start with, once iCare has made a passport."""

    def use_token(self, pasted: str) -> None:
        pasted = pasted.strip().strip("<>\"'")
        link = _APP_LINK.fullmatch(pasted)
        token = self._token_in(link[1]) if link else pasted
        if not (token.isascii() and token.isalnum()):
            raise SignInError("That is no Moodle token or app link, so copy the whole of it again.")
        self._keep(token)

    def _token_in(self, encoded: str) -> str:
        try:
            decoded = base64.b64decode(unquote(encoded).rstrip("/#") + "==").decode()
            signature, token, *_ = decoded.split(":::")
        except ValueError:
            return ""
        if self._signatures and signature not in self._signatures:
            raise SignInError("That link is from another site or sign-in, so sign in again.")
        return token

    def _keep(self, token: str) -> None:
        self._client.secrets.token, self._client.secrets.cookies = token, {}

    def _config(self) -> Record:
        if not is_confidential(self._client.origin):
            raise SignInError(insecure_notice(self._client.origin))
        config = public_config(self._root, self._client)
        if config.get("maintenanceenabled"):
            raise MaintenanceError(self._root)
        return config

    def use_password(self, user: str, password: str) -> None:
        config = self._config()
        given = {"username": user, "password": password}
        if config.get("enablemobilewebservice", True) and config.get("enablewebservices", True):
            script, form = f"{self._root}/login/token.php", given | {"service": _SERVICE}
            outcome = record(parsed(self._client.fetch(script, form=form, follow=False).content))
            if token := text(outcome.get("token")):
                self._keep(token)
                return
            if outcome.get("errorcode") == "invalidlogin":
                raise self._wrong_password()
        self._fill_in_form(given)

    def _fill_in_form(self, given: dict[str, str]) -> None:
        from scrapers.platforms.moodle_pages import Page

        self._keep("")
        login = self._root + _LOGIN
        page = self._client.fetch(login, "text/html", follow=self._client.is_own)
        if not (form := Page(page.content).form_with("password")):
            raise SignInError(
                f"{site_name(self._root)} takes no password here, so sign in through the browser."
            )
        answer = self._client.fetch(login, "text/html", form=form | given, follow=False)
        if not answer.location and answer.status != 200:
            raise nonsense(self._root)
        target = urlsplit(answer.location or login)
        if target.path.endswith(_LOGIN) and "testsession" not in target.query:
            raise self._wrong_password()

    def _wrong_password(self) -> SignInError:
        return SignInError(
            f"{site_name(self._root)} refused that user name or password,"
            " so try again or sign in through the browser."
        )

    def through_browser(self, take_cookies: Callable[[BrowserView], bool]) -> BrowserSignIn:
        config, passport = self._config(), token_hex(16)
        self._signatures = {
            hashlib.md5((root + passport).encode(), usedforsecurity=False).hexdigest()
            for root in (self._root, text(config.get("wwwroot")) or self._root)
        }
        script = text(config.get("launchurl"))
        if not self._client.is_own(script):
            script = f"{self._root}/admin/tool/mobile/launch.php"
        launch = f"{script}?service={_SERVICE}&passport={passport}&urlscheme=icare"
        gives_tokens = config.get("enablewebservices") and config.get("enablemobilewebservice")

        def take(view: BrowserView) -> bool:
            if any(map(self._took_link, view.addresses)):
                return True
            # Asking meanwhile would change where Moodle sends her once she has signed in.
            at = "".join(view.addresses[-1:]).partition("?")[0].removeprefix(self._root)
            if any(part in at for part in _STILL_SIGNING_IN):
                return False
            self._client.secrets.token = ""
            if not take_cookies(view):
                return False
            if gives_tokens:  # A token lasts for months, and a cookie for hours.
                answer = self._client.fetch(launch, "text/html", follow=False)
                self._took_link(answer.headers.get("location", ""))
            return True

        starts_at_launch = gives_tokens and config.get("typeoflogin") in _THROUGH_A_BROWSER
        return BrowserSignIn(launch if starts_at_launch else self._root + _LOGIN, take)

    def _took_link(self, address: str) -> bool:
        if not _APP_LINK.fullmatch(address):
            return False
        self.use_token(address)
        return True
