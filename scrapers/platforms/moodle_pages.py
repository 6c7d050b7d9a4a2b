"""Reads Moodle's web pages, by markup that does not depend on their language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import html

from scrapers.fields import Record, count, text
from scrapers.platforms.moodle_route import Row, is_staff_role, number_in, plain

_GUEST = 1
_SAFE_FROM_SHORTENING = 40


class IndexEntry(NamedTuple):
    id: int
    name: str
    description: str
    discussions: int
    unread: int

    def may_be_single(self, posts: list[Record]) -> bool:
        """Judge a forum of one discussion by that discussion's posts.

        Moodle copies a single forum's description and name into its opening post. Replies that
        are counted and not shown mean a question and answer forum.
        """
        if len(posts) == 1 and self.unread != 1:
            return False
        opening = next((post for post in posts if not post.get("parentid")), {})
        body = _words(_parsed(text(opening.get("message")).encode()))
        has_name = len(posts) > 1 and plain(opening.get("subject")) == self.name
        return has_name or _start(body) == _start(self.description)


class Page:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._tree = _parsed(content)

    @property
    def sesskey(self) -> str:
        found = re.search(rb'"sesskey":"(\w+)"', self._content)
        return found[1].decode() if found else ""

    @property
    def user(self) -> int:
        """Her id, or 0 on a page that was made for a visitor or a guest."""
        found = re.search(rb'"userId":"?(\d+)', self._content)
        user = count(found[1].decode() if found else self._first("//@data-userid"))
        return 0 if user == _GUEST else user

    @property
    def heading(self) -> str:
        return self._first("//h1")

    @property
    def complaint(self) -> str:
        """What an error page, or a form that came back, says is wrong."""
        return self._first(f"//*[{_has('errormessage')} or {_has('invalid-feedback')}]")

    @property
    def forum_kind(self) -> str:
        found = re.search(r"\bforumtype-(\w+)", self._first("//body/@class"))
        return found[1] if found else ""

    @property
    def groups(self) -> list[int]:
        """Those that she can choose between, where 0 is all of them."""
        return [count(str(v)) for v in self._tree.xpath("//select[@name='group']/option/@value")]

    def links_to_page(self, number: int) -> bool:
        links = self._tree.xpath(f"//*[{_has('pagination')} or {_has('paging')}]//a/@href")
        return any(number in (number_in(link, "p"), number_in(link, "page")) for link in links)

    def form_with(self, field: str) -> dict[str, str]:
        """Return what a browser would send for the first form that has the field."""
        for form in self._tree.xpath("//form[.//*[@name=$field]]", field=field):
            values = dict(form.form_values())
            for button in form.xpath(".//input[@name='submitbutton']"):
                values[button.name] = button.get("value", "")
            return values
        return {}

    def index_entries(self) -> Iterator[IndexEntry]:
        """Its links to forums are relative, unlike any in a description."""
        for row in self._tree.xpath("//tr[td/a[starts-with(@href, 'view.php?f=')]]"):
            links = row.xpath("td/a[starts-with(@href, 'view.php?f=')]")
            forum = number_in(links[0].get("href"), "f")
            about = links[0].xpath("string(../following-sibling::td[1])")
            unread = count(row.xpath(f"normalize-space(td/span[{_has('unread')}]/a)"))
            yield IndexEntry(forum, _words(links[0]), str(about), count(_words(links[-1])), unread)

    def rows(self) -> list[Row]:
        listed = [_row(row) for row in self._tree.xpath("//tr[@data-discussionid]")]
        return listed or [Row(discussion) for discussion in self.shown_discussions()]

    def shown_discussions(self) -> list[int]:
        """Those whose posts it shows: a search does, and a blog-style or single forum."""
        links = self._tree.xpath(
            "//article[@data-post-id]//a[not(ancestor::*[starts-with(@id, 'post-content-')])]"
            "/@href[contains(., '/discuss.php?')]"
        )
        return list(dict.fromkeys(filter(None, (number_in(link, "d") for link in links))))

    def staff(self) -> set[int]:
        """The participants' table names roles in her language, and its filter numbers them."""
        options = self._tree.xpath("//select[@data-field-name='roles']/option")
        numbers = {_words(option): count(option.get("value")) for option in options}
        table = "//table[@id='participants']"
        columns = self._tree.xpath(f"{table}/thead/tr/*")
        roles_at = [
            at for at, head in enumerate(columns) if head.xpath(".//*[@data-column='roles']")
        ]
        staff = set()
        for row in self._tree.xpath(f"{table}/tbody/tr"):
            cells = row.xpath("td | th")
            roles = ",".join(_words(cells[at]) for at in roles_at if at < len(cells)).split(",")
            if any(is_staff_role(numbers.get(role.strip(), 0), role) for role in roles):
                links = row.xpath(".//a/@href[contains(., '/user/view.php')]")
                staff |= {number_in(link, "id") for link in links}
        return staff

    def _first(self, path: str) -> str:
        found = (e if isinstance(e, str) else _words(e) for e in self._tree.xpath(path))
        return str(next(filter(None, found), ""))


def _parsed(content: bytes) -> Any:
    # The added element gives even an empty answer a body.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    return html.document_fromstring(content + b"<p>", parser)


def _start(words: str) -> str:
    return "".join(words.split())[:_SAFE_FROM_SHORTENING]


def _row(row: Any) -> Row:
    # The count of replies follows the cell of the latest post, and may have a badge after it.
    replies = row.xpath("string(td[.//time][last()]/following-sibling::td[1]/span[1])").strip()
    return Row(
        count(row.get("data-discussionid")),
        " ".join(row.xpath(".//time/@data-timestamp")),
        count(replies) if replies.isdecimal() else None,
        "pinned" in row.classes,
        bool(row.xpath(".//*[@data-region='locked-label'][not(@hidden)]")),
    )


def _has(name: str) -> str:
    return f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"


def _words(element: Any) -> str:
    return " ".join(element.text_content().split())
