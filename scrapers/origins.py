"""Her secrets for one origin, and the rules on where they may go."""

from __future__ import annotations

from dataclasses import dataclass, field
from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(repr=False)
class Secrets:
    token: str = ""
    cookies: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.token or self.cookies)


def is_address(key: str) -> bool:
    return key.lower().startswith(("http://", "https://"))


def origin_of(address: str) -> str:
    """Return scheme, host and port in one spelling, or "" if the address has none to trust."""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port
    except ValueError:
        return ""
    # Parsers disagree on where the host starts in an address that has one of these.
    if parts.scheme not in _USUAL_PORTS or not host or {"@", "\\"} & set(parts.netloc):
        return ""
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, _USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if usual else f":{port}")


def is_confidential(origin: str) -> bool:
    """Say whether nobody on the way can read what is sent there."""
    from ipaddress import ip_address

    parts = urlsplit(origin)
    if parts.scheme == "https" or parts.hostname == "localhost":
        return True
    try:
        return ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return False
