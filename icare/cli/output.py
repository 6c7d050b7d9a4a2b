"""Results go to standard output, and everything else to standard error, as plain lines."""

import sys

from icare.text.controls import one_line


def show(line: str) -> None:
    print(one_line(line))


def tell(sentence: str) -> None:
    print(one_line(sentence), file=sys.stderr, flush=True)
