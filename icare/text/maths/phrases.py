"""Says a formula in as few words as leave no doubt.

A fraction, root, power or subscript that holds one term has a short form. Any other is closed
aloud, as in "end root", and so is each one inside another of its kind.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from icare.text.maths import names
from icare.text.maths.fences import only_sign, sign_of, with_fences
from icare.text.maths.tree import Node, Row

_PARTS = {"2": "half", "3": "third", "4": "quarter"}
_ROOTS = {"": "square", "2": "square", "3": "cube", "4": "fourth", "5": "fifth", "n": "nth"}
_LONE_BAR = {"(": "given", "[": "given", "{": "such that"}
_FUNCTION_LETTERS = frozenset("fghFOP")
_DEEPEST = 30
_MINUS = ("−", "-")
_DIFFERENTIALS = ("d", "∂", "ⅆ")
_CONDITION = re.compile(r"if|for|when|else|otherwise")
_LOOSE_PAUSES = re.compile(r"(?: ?[,;])++(?= |$)")


def phrased(row: Row) -> str:
    ending = sign_of(row[-1]) if len(row) > 1 and sign_of(row[-1]) in (".", ",", "?") else ""
    said = _Speaker(row).row(row[:-1] if ending else row)
    said = _LOOSE_PAUSES.sub(lambda marks: ";" if ";" in marks[0] else ",", " ".join(said.split()))
    return said.strip(",; ") + ending


class _Speaker:
    def __init__(self, formula: Row) -> None:
        signs = set(_signs(formula))
        self._forms = Counter(names.plain_letter(sign).lower() for sign in signs)
        """A capital or a bold letter is called so only beside another form of itself."""
        self._open: list[str] = []

    def row(self, row: Row, inside: str = "") -> str:
        if len(self._open) > _DEEPEST:
            raise RecursionError("Too deep to follow by ear.")
        self._open.append(inside)
        said = self._sequence(with_fences(row))
        self._open.pop()
        return said

    def _sequence(self, row: Row) -> str:
        said: list[str] = []
        is_loose = False
        for index, node in enumerate(row):
            before = row[index - 1] if index else Node("break")
            if node.shape == "table" and sign_of(before) == "{":
                said[-1] = self._cases(node)
                continue
            if sign_of(node) == "∼" and any(
                n.shape == "fenced" for n in row[index + 2 : index + 3]
            ):
                said.append("is distributed as")
                continue
            applied = _is_function(before) and self._argument(node, before)
            if applied:
                said.append(applied)
            else:
                said.append(_joint(before, node, is_loose) + self._node(node))
            is_loose = _ends_loosely(node, said[-1], bool(applied))
        return " ".join(said)

    def _argument(self, node: Node, function: Node) -> str:
        """Say "f of x". A letter before longer brackets may as well be a factor."""
        fenced = node.parts[0][0] if node.shape == "scripts" and len(node.parts[0]) == 1 else node
        if fenced.shape != "fenced" or fenced.text != "()" or _holds(fenced, "table", "stack"):
            return ""
        if node is fenced and _is_atom(node.parts[0]):
            return f"of {self.row(node.parts[0])}"
        name = _innermost(function).text
        is_named = len(name) > 1 or names.plain_letter(name) in _FUNCTION_LETTERS
        return f"of {self._node(node)}" if is_named else ""

    def _node(self, node: Node) -> str:
        match node.shape:
            case "sign":
                return self._sign(node.text)
            case "break":
                return ";"
            case "fraction":
                return self._fraction(*node.parts)
            case "stack":
                top, bottom = node.parts
                return f"stack {self.row(top)} above {self.row(bottom)}, end stack,"
            case "root":
                return self._root(*node.parts)
            case "scripts" | "stacked":
                return self._scripted(node)
            case "struck":
                return f"crossed out {self.row(node.parts[0])}, end crossed out,"
            case "table":
                return self._table(node, "array")
            case "fenced":
                return self._fenced(node)
            case _:
                return node.text

    def _sign(self, sign: str) -> str:
        inside = self._open[-1]
        if sign in ("|", "∣") and inside in _LONE_BAR:
            return _LONE_BAR[inside]
        if sign == "→" and inside == "limit":
            return "approaches"
        if sign in names.LARGE:
            return f"{names.LARGE[sign]} of"
        letter = names.plain_letter(sign).lower()
        is_script = not sign.isascii() and sign.isupper() and letter.isascii() and sign < "𝐀"
        return names.sign_name(sign, self._forms[letter] > 1 or is_script)

    def _fraction(self, top: Row, bottom: Row) -> str:
        above, below = self.row(top, "fraction"), self.row(bottom, "fraction")
        if above == "1" and below in _PARTS:
            return f"1 {_PARTS[below]}"
        if "fraction" not in self._open:
            if _is_term(top) and _is_term(bottom):
                return f"{above} over {below}"
            if _is_differential(top) and _is_differential(bottom) and len(bottom) == 2:
                return f"{above} by {below}{',' if len(top) > 1 else ' of'}"
        return f"fraction {above or 'blank'} over {below or 'blank'}, end fraction,"

    def _root(self, radicand: Row, index: Row) -> str:
        degree = self.row(index, "root")
        name = f"{_ROOTS[degree]} root" if degree in _ROOTS else f"root with index {degree},"
        is_short = _is_term(radicand) and "root" not in self._open
        return f"{name} of {self.row(radicand, 'root') or 'blank'}{', end root,' * (not is_short)}"

    def _scripted(self, node: Node) -> str:
        base, lower, upper = node.parts
        sign = only_sign(base)
        if sign in names.LARGE or (sign in names.EXTREMES and not upper):
            name = names.LARGE.get(sign, sign)
            return f"{name} {self._bounds(lower, upper)} of"
        if sign in names.LIMITS and not upper:
            return f"{names.LIMITS[sign]} as {self.row(lower, 'limit')} of"
        if sign == "log" and not upper:
            return f"log base {self.row(lower)} of"
        if sign in names.FUNCTIONS and not lower and tuple(map(sign_of, upper)) == ("−", "1"):
            return f"inverse {names.FUNCTIONS[sign]}"
        if lower and base and sign_of(base[-1]) == "|" and sign_of(with_fences(base)[-1]):
            where = self._bounds(lower, upper) if upper else f"at {self.row(lower)}"
            return f"{self.row(base[:-1])}, evaluated {where},"
        if node.shape == "stacked":
            return self._stacked(base, lower, upper)
        return " ".join([self._base(base), self._subscript(lower), self._power(upper, base)])

    def _bounds(self, lower: Row, upper: Row) -> str:
        if not upper:
            return f"over {self.row(lower, 'fraction')}"
        start = f"from {self.row(lower)} " if lower else ""
        return f"{start}to {self.row(upper)}"

    def _base(self, base: Row) -> str:
        base = with_fences(base)
        if not base or _is_atom(base) or (len(base) == 1 and base[0].shape in ("sign", "fenced")):
            return self.row(base)
        return f"group {self.row(base)}, end group,"

    def _subscript(self, lower: Row) -> str:
        if not lower:
            return ""
        if index := self._index_in_parens(lower):
            return f"sub {index}"
        said = self.row(lower, "subscript")
        if _is_atom(lower):
            return f"sub {said}"
        return f"subscript {said}, end subscript,"

    def _power(self, upper: Row, base: Row) -> str:
        if not upper:
            return ""
        sign = only_sign(upper)
        if not base:
            return f"superscript {self.row(upper)},"
        if sign in names.RAISED:
            return names.RAISED[sign]
        if sign == "T":
            return "transpose" if only_sign(base).isupper() else "superscript T,"
        if index := self._index_in_parens(upper):
            return f"superscript {index}"
        said = self.row(upper, "power")
        if _is_atom(upper[1:] if sign_of(upper[0]) in _MINUS else upper):
            return f"to the {said}"
        return f"to the power {said}, end power,"

    def _index_in_parens(self, script: Row) -> str:
        is_index = (sign_of(script[0]), sign_of(script[-1])) == ("(", ")") and _is_atom(
            script[1:-1]
        )
        return f"{self.row(script[1:-1])} in parens," if is_index else ""

    def _stacked(self, base: Row, lower: Row, upper: Row) -> str:
        accent = names.ACCENTS.get(only_sign(upper or lower), "") if not (lower and upper) else ""
        if accent == "brace":
            return f"group {self.row(base)}, end group,"
        if accent:
            accent = "underlined" if lower and accent == "bar" else accent
            is_name = all(names.plain_letter(sign_of(node)).isupper() for node in base)
            said = self.row(base) if is_name or _is_indexed(base) else self._base(base)
            return f"vector {said}" if accent == "vector" else f"{said} {accent}"
        labels = ((lower, "below"), (upper, "above"))
        said = " and ".join(f"{self.row(label)} {place}" for label, place in labels if label)
        return self.row(base) + f", with {said}," * bool(said)

    def _fenced(self, node: Node) -> str:
        opener, closer, inside = node.text[0], node.text[1], node.parts[0]
        if _holds(node, "table"):
            return self._table(inside[0], "determinant" if opener == "|" else "matrix")
        if _holds(node, "stack") and opener == "(":
            top, bottom = inside[0].parts
            said = f"{self.row(top)} choose {self.row(bottom)}"
            return (
                f"{said}," if _is_atom(top) and _is_atom(bottom) else f"paren {said}, close paren,"
            )
        said = self.row(inside, opener)
        if name := names.BARS.get(opener) or {"⌊⌋": "floor", "⌈⌉": "ceiling"}.get(node.text):
            is_short = _is_atom(inside) and opener not in self._open
            return f"{name} of {said}," if is_short else f"{name} of {said}, end {name},"
        return f"{names.OPENERS[opener]} {said}, close {names.CLOSERS[closer]},"

    def _table(self, table: Node, name: str) -> str:
        rows = [row.parts for row in table.parts[0]]
        width = max(map(len, rows), default=0)
        said = [[self.row(cell, "cell") or "blank" for cell in row] for row in rows]
        # Pauses alone part numbers and letters, but not cells that have pauses of their own.
        is_plain = all(_is_entry(cell) for row in rows for cell in row)
        if name == "matrix" and is_plain and 1 in (width, len(rows)):
            cells = ", ".join(cell for row in said for cell in row)
            return f"{'column' if width == 1 else 'row'} vector {cells}, end vector,"
        if not is_plain and width > 1:
            said = [[f"column {n}, {cell}" for n, cell in enumerate(row, 1)] for row in said]
        lines = "; ".join(f"row {n}: {', '.join(row)}" for n, row in enumerate(said, 1))
        return f"{len(rows)} by {width} {name}; {lines}; end {name},"

    def _cases(self, table: Node) -> str:
        cases = []
        for number, row in enumerate(table.parts[0], 1):
            value, *rest = (self.row(cell).removesuffix("comma") for cell in row.parts)
            condition = " ".join(rest).strip()
            is_bare = condition and not _CONDITION.match(condition) and value.strip()
            is_value = not any(sign_of(node) in names.RELATIONS for node in row.parts[0])
            lead = "if " * bool(is_bare and is_value)
            cases.append(f"case {number}: {value}, {lead}{condition}")
        return f"{'; '.join(cases)}; end cases,"


def _ends_loosely(node: Node, said: str, is_argument: bool) -> bool:
    """Say whether what follows could be taken for more of it, as in "root 2 x"."""
    if said.rstrip().endswith((",", " of", *_PARTS.values())):
        return False
    is_power = node.shape == "scripts" and "to the" in said
    return is_argument or is_power or node.shape in ("fraction", "root")


def _joint(before: Node, node: Node, is_loose: bool) -> str:
    """Return what keeps a short form from seeming to run on into its neighbour."""
    is_whole_number = sign_of(before).isdigit()
    if node.shape == "fraction" and is_whole_number:
        return "and " if all(only_sign(part).isdigit() for part in node.parts) else "times "
    if is_loose and _is_factor(node):
        return ", " if sign_of(node) in _DIFFERENTIALS else ", times "
    if sign_of(node)[:1].isdigit() and before.shape == "scripts" and _is_factor(before):
        return "times "
    return ""


def _signs(row: Row) -> Iterator[str]:
    for node in row:
        yield sign_of(node)
        for part in node.parts:
            yield from _signs(part)


def _innermost(node: Node) -> Node:
    while node.shape in ("scripts", "stacked") and len(node.parts[0]) == 1:
        node = node.parts[0][0]
    return node


def _holds(fenced: Node, *shapes: str) -> bool:
    return len(fenced.parts[0]) == 1 and fenced.parts[0][0].shape in shapes


def _is_function(node: Node) -> bool:
    name = sign_of(_innermost(node))
    has_own_of = node.shape != "sign" and (name == "log" or name in names.EXTREMES)
    return name.isalpha() and name not in names.LIMITS and name != "mod" and not has_own_of


def _is_factor(node: Node) -> bool:
    node = _innermost(node)
    if node.shape == "sign":
        return node.text[0].isalnum() and node.text not in (*names.LIMITS, *names.EXTREMES, "mod")
    return node.shape in ("fraction", "root", "fenced")


def _is_atom(row: Row) -> bool:
    """One number, letter or word, with an accent at most."""
    if len(row) != 1:
        return False
    node = row[0]
    if node.shape == "stacked":
        return _is_atom(node.parts[0]) and only_sign(node.parts[2]) in names.ACCENTS
    if node.shape == "text":
        return " " not in node.text
    return node.shape == "sign" and (node.text[-1].isalnum() or node.text == "∞")


def _is_indexed(row: Row) -> bool:
    return _is_term(row) and not (row[0].shape == "scripts" and row[0].parts[2])


def _is_term(row: Row) -> bool:
    """An atom, which may have one for a subscript and be squared, cubed or primed."""
    if len(row) != 1 or row[0].shape != "scripts":
        return _is_atom(row)
    base, lower, upper = row[0].parts
    return (
        _is_atom(base)
        and (not lower or _is_atom(lower))
        and (not upper or only_sign(upper) in names.RAISED)
    )


def _is_entry(cell: Row) -> bool:
    return (len(cell) < 2 and (not cell or cell[0].shape == "sign")) or _is_term(
        cell[1:] if sign_of(cell[0]) in _MINUS else cell
    )


def _is_differential(row: Row) -> bool:
    return (
        len(row) in (1, 2)
        and sign_of(_innermost(row[0])) in _DIFFERENTIALS
        and (len(row) == 1 or _is_term(row[1:]))
    )
