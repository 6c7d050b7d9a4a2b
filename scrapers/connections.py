"""The sites that one run talks to, each with her secrets for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from scrapers.contract import Progress
from scrapers.detection import detect, platform_named
from scrapers.errors import ConsentError, site_name
from scrapers.limits import Limits
from scrapers.origins import Secrets, origin_of
from scrapers.site import Site
from scrapers.web import Client

if TYPE_CHECKING:
    from urllib.parse import SplitResult


class Access(Protocol):
    """What she has given iCare, by origin."""

    def secrets(self, origin: str) -> Secrets:
        """Return the same object each time, empty if she has not signed in."""

    def may_mark_read(self, origin: str) -> bool: ...


class NoAccess:
    def secrets(self, origin: str) -> Secrets:
        return Secrets()

    def may_mark_read(self, origin: str) -> bool:
        return False


class Connections:
    def __init__(
        self,
        limits: Limits,
        progress: Progress,
        access: Access | None = None,
        waiting: Progress | None = None,
    ) -> None:
        """``waiting`` takes what is worth saying only while she waits."""
        self.limits, self.progress, self._waiting = limits, progress, waiting or progress
        self._access = access or NoAccess()
        self._sites: dict[tuple[str, str], Site] = {}

    def site_at(self, address: SplitResult) -> Site:
        return self.site(*detect(address, self.limits, self.progress))

    def site(self, platform: str, root: str) -> Site:
        # Asked each time, since another process may have signed her in.
        secrets = self._access.secrets(origin_of(root))
        if (platform, root) not in self._sites:
            client = Client(root, self.limits, self.progress, secrets)
            client.waiting = self._waiting
            self._sites[platform, root] = platform_named(platform)(root, client)
        return self._sites[platform, root]

    def bare_client(self) -> Client:
        """One that is bound to no site, and so has nothing to tell any."""
        return Client("", self.limits, self._waiting)

    def check_may_read(self, site: Site) -> None:
        if site.marks_read and not self._access.may_mark_read(site.client.origin):
            raise ConsentError(
                f"Fetching threads from {site_name(site.root)} marks them as read there,"
                " so to agree to that run icare add with the address and --mark-read."
            )
