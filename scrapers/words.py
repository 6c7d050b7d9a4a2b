"""Small parts of sentences that are spoken to her."""

_LONGEST_QUOTE = 60


def brief(text: str) -> str:
    """Make text from a file or a server short and safe enough to stand in a sentence."""
    start = text[: _LONGEST_QUOTE * 4]
    line = " ".join("".join(c if c.isprintable() else " " for c in start).split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
