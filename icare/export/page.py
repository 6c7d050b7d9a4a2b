"""Threads as one HTML page that needs nothing from outside."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import sha256
from html import escape
from tempfile import TemporaryFile

from icare.export.bodies import body_html
from icare.export.chapters import Chapter, Entry, Section, ended

_DEEPEST_HEADING = 6
_DEEPEST_CONTENTS = 8
_PIECE = 1 << 16
_STYLE = """
:root { color-scheme: light dark; color: #000; background: #fff; --link: #0000c0; }
@media (prefers-color-scheme: dark) { :root { color: #fff; background: #000; --link: #ffe94d; } }
body { font: 1.2rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 0 auto; padding: 1rem;
  overflow-wrap: anywhere; }
h4, h5, h6 { font-size: 1.05em; }
a { color: var(--link); }
:focus-visible { outline: 3px solid; outline-offset: 2px; }
nav a, summary { padding: 0.15rem 0; }
nav a { display: inline-block; }
nav ul { padding-inline-start: 1.2rem; }
article { border-top: 1px solid; }
article > header { margin-top: 0.6rem; }
blockquote { margin: 0; padding-inline-start: 1rem; border-inline-start: 4px solid; }
details { margin: 1rem 0; }
code { font-size: 0.9em; font-family: ui-monospace, monospace; white-space: pre-wrap; }
pre { border: 1px solid; padding: 0.5rem; white-space: pre-wrap; }
table { border-collapse: collapse; margin: 1rem 0; }
th, td { border: 1px solid; padding: 0.2rem 0.6rem; text-align: start; }
"""
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
    f"style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
)


def page(
    title: str, chapters: Iterable[Chapter], levels: int, about: Callable[[], str]
) -> Iterator[str]:
    """``levels`` is 0 for one thread, 1 for a board and 2 for several.

    ``about`` is asked once the chapters have been gone through.
    """
    writer = _Writer(levels)
    # The contents come first and are known last, so the posts wait on disk.
    with TemporaryFile("w+", encoding="utf-8", errors="replace", newline="") as spool:
        for chapter in chapters:
            spool.writelines(writer.chapter(chapter))
        language = max(writer.languages, key=writer.languages.__getitem__, default="en")
        yield (
            f"{head(title, language)}"
            f'<header>\n<h1 dir="auto">{escape(title)}</h1>\n'
            f'<p lang="en">{escape(about())}</p>\n'
            '<p lang="en"><a href="#posts">Skip the contents</a></p>\n</header>\n'
            '<nav aria-labelledby="contents">\n<h2 id="contents" lang="en">Contents</h2>\n'
        )
        yield from _nested_list(writer.contents)
        yield '</nav>\n<main id="posts">\n'
        spool.seek(0)
        yield from iter(partial(spool.read, _PIECE), "")
        yield "</main>\n</body>\n</html>\n"


def head(title: str, language: str) -> str:
    """All that comes before the page's first words."""
    return (
        f'<!doctype html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta http-equiv="x-dns-prefetch-control" content="off">\n'
        '<meta name="referrer" content="no-referrer">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>{_STYLE}</style>\n</head>\n<body>\n"
    )


class _Writer:
    def __init__(self, levels: int) -> None:
        self.contents: list[tuple[int, str]] = []
        self.languages: Counter[str] = Counter()
        self._levels = levels
        self._board: str | None = None
        self._count = 0
        self._language = self._ours = ""
        self._anchors: dict[str | None, str] = {}

    def chapter(self, chapter: Chapter) -> Iterator[str]:
        self._count += 1
        self.languages[chapter.language] += len(chapter.speakers)
        self._language = f' lang="{chapter.language}"'
        self._ours = "" if chapter.language == "en" else ' lang="en"'
        # Ids are the page's own: a source's could be anything.
        name = f"thread-{self._count}"
        self._anchors = {id_: f"{name}-post-{n}" for n, id_ in enumerate(chapter.speakers, 1)}
        if self._levels > 1 and chapter.board != self._board:
            self._board = chapter.board
            yield self._heading(0, f"board-of-{name}", chapter.board)
        yield f"<section{self._language}>\n"
        if self._levels:
            yield self._heading(self._levels - 1, name, chapter.title)
            yield f"<p{self._ours}>{escape(chapter.details)}</p>\n"
        is_one_topic = self._levels and sum(bool(each.number) for each in chapter.sections) == 1
        for index, section in enumerate(chapter.sections):
            if index or not is_one_topic:
                depth = self._levels + section.depth - bool(is_one_topic)
                yield from self._introduction(section, depth, f"{name}-topic-{section.number}")
            yield from map(self._article, section.entries)
        yield "</section>\n"

    def _introduction(self, section: Section, depth: int, anchor: str) -> Iterator[str]:
        if section.number:
            yield self._heading(depth, anchor, f"{section.number}. {section.title}")
        else:
            yield self._heading(depth, "", section.title)
        summary = f" Summary: <span{self._language}>{escape(section.summary)}</span>"
        yield f"<p{self._ours}>{ended(section.details)}{summary * bool(section.summary)}</p>\n"

    def _heading(self, depth: int, anchor: str, text: str) -> str:
        """One that has an anchor is listed in the contents."""
        tag, named = f"h{min(depth + 2, _DEEPEST_HEADING)}", f' id="{anchor}"' * bool(anchor)
        if anchor:
            link = f'<a href="#{anchor}"{self._language}>{escape(text)}</a>'
            self.contents.append((min(depth, _DEEPEST_CONTENTS), link))
        return f'<{tag}{named} dir="auto">{escape(text)}</{tag}>\n'

    def _article(self, entry: Entry) -> str:
        answers = escape(entry.answers)
        if answers and entry.parent:
            answers = f'<a href="#{self._anchors[entry.parent]}">{answers}</a>'
        moment = escape(entry.post.created or "")
        date = entry.date and f'<time datetime="{moment}">{entry.date}</time>'
        parts = f"<b><bdi>{escape(entry.author)}</bdi></b>", *entry.marks, answers, date
        return (
            f'<article id="{self._anchors[entry.post.id]}">'
            f"<header{self._ours}>{', '.join(filter(None, parts))}</header>\n"
            f"{body_html(entry.post, entry.blocks, self._ours)}</article>\n"
        )


def _nested_list(items: Iterable[tuple[int, str]]) -> Iterator[str]:
    """No item is more than one deeper than the one before it."""
    level = -1
    for depth, link in items:
        lead = "<ul>" if depth > level else "</li></ul>" * (level - depth) + "</li>"
        yield f"{lead}\n<li>{link}"
        level = depth
    yield "</li></ul>" * (level + 1) + "\n"
