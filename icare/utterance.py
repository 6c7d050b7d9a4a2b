"""What is to be said, as data."""

from __future__ import annotations

from dataclasses import dataclass

Line = tuple[str, ...]
"""One printed line, as the sentences in which it is spoken."""


@dataclass(frozen=True, slots=True)
class Utterance:
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, *lines: str) -> Utterance:
        return cls(tuple((line,) for line in lines))

    def __add__(self, other: Utterance) -> Utterance:
        return Utterance(self.lines + other.lines)

    @property
    def sentences(self) -> list[str]:
        return [sentence for line in self.lines for sentence in line]

    @property
    def printed(self) -> list[str]:
        return [" ".join(line) for line in self.lines]
