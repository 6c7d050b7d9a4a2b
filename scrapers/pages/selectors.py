"""Her own description of an odd site. The settings import this at launch."""

from typing import NamedTuple


class Selectors(NamedTuple):
    """CSS selectors. One that is empty, or matches nothing on a page, leaves that part to iCare."""

    body: str = ""
    author: str = ""
    date: str = ""
    next_page: str = ""
    thread_link: str = ""
