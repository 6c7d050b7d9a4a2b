"""Signs in to Discourse: by a User API key that she approves in the browser, or by password."""

from __future__ import annotations

import base64
import secrets
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlencode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from scrapers import fields, json_api
from scrapers.errors import ServerFaultError, SignInError, password_refused, site_name
from scrapers.platforms.discourse_calls import SESSION_COOKIE, Calls
from scrapers.site import BrowserView

_KEY_BITS = 2048
_PAYLOAD_LENGTH = len(base64.b64encode(bytes(_KEY_BITS // 8)))
_MOST_PAYLOADS = 5


class KeyRequest:
    """Once she approves, the page shows the key, encrypted for this request alone."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._private = rsa.generate_private_key(public_exponent=65537, key_size=_KEY_BITS)
        self._nonce = secrets.token_hex(16)
        self._examined = ""
        public = self._private.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.address = f"{calls.root}/user-api-key/new?" + urlencode(
            {
                "application_name": "iCare",
                "client_id": secrets.token_hex(16),
                "scopes": "read,write",
                "nonce": self._nonce,
                "public_key": public.decode(),
            }
        )

    def take(self, view: BrowserView) -> bool:
        if key := self._key_in(view.text):
            self._calls.client.secrets.token = key
            return True
        session = view.cookies.get(SESSION_COOKIE, "")
        if not session or session == self._examined:
            return False
        self._examined = session
        return self._takes_cookies(view.cookies)

    def _key_in(self, page: str) -> str:
        # Base64 of this length ends in "==", and the page breaks it into lines.
        for before in "".join(page.split()).split("==", _MOST_PAYLOADS)[:-1]:
            with suppress(ValueError):
                sealed = base64.b64decode(f"{before}=="[-_PAYLOAD_LENGTH:])
                payload = fields.parse_record(self._private.decrypt(sealed, padding.PKCS1v15()))
                if payload and payload.get("nonce") == self._nonce:
                    return fields.text(payload.get("key"))
        return ""

    def _takes_cookies(self, cookies: Mapping[str, str]) -> bool:
        """Keep them only where keys are refused, as the page then has no form to approve one."""
        client = self._calls.client
        client.secrets.cookies = dict(cookies)
        page = json_api.ask(client, self.address, accept="text/html")
        if f'value="{self._nonce}"'.encode() not in page.content:
            with suppress(SignInError):
                self._calls.account()
                return True
        client.secrets.cookies = {}
        return False


def trade_password(calls: Calls, user: str, password: str) -> None:
    headers = calls.write_headers()
    try:
        answer = calls.post("/session.json", headers, form={"login": user, "password": password})
    except ServerFaultError:
        # Some versions answer so when the site has only single sign-on.
        raise password_refused(calls.root) from None
    if "second_factor" in fields.text((fields.parse_record(answer.content) or {}).get("reason")):
        raise SignInError(
            f"{site_name(calls.root)} asks for a second step, so sign in through the browser."
        )
    if not calls.is_signed_in:
        raise password_refused(calls.root)
