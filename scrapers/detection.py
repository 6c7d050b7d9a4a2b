"""Works out which platform an address belongs to."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING

from scrapers import platforms
from scrapers.contract import Progress
from scrapers.errors import SourceError
from scrapers.limits import Limits
from scrapers.site import Site, Visit
from scrapers.web import Client

if TYPE_CHECKING:
    from urllib.parse import SplitResult

LAST_RESORT = "pages"


def platform_names() -> list[str]:
    found = (module.name for module in pkgutil.iter_modules(platforms.__path__))
    return sorted((name for name in found if "_" not in name), key=lambda n: (n == LAST_RESORT, n))


def platform_named(name: str) -> type[Site]:
    platform: type[Site] = import_module(f"{platforms.__name__}.{name}").SITE
    return platform


def name_of(site: Site) -> str:
    return next(name for name in platform_names() if isinstance(site, platform_named(name)))


def detect(address: SplitResult, limits: Limits, progress: Progress) -> tuple[str, str]:
    """Return the platform's name and the site's root."""
    for name in platform_names():
        if root := platform_named(name).root_by_address(address):
            return name, root
    visit = Visit(address, Client(address.geturl(), limits, progress))
    for name in platform_names():
        if root := platform_named(name).root_by_asking(visit):
            return name, root
    raise SourceError("No kind of board has such an address, so check it and give it again.")
