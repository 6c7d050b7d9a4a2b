"""What the signs, letters and functions of a formula are called."""

from __future__ import annotations

import unicodedata

from icare.text.symbols import name_of

RELATIONS = {
    "=": "equals", "≠": "is not equal to", "<": "is less than", ">": "is greater than",
    "≤": "is less than or equal to", "⩽": "is less than or equal to",
    "≥": "is greater than or equal to", "⩾": "is greater than or equal to",
    "≪": "is much less than", "≫": "is much greater than", "≮": "is not less than",
    "≯": "is not greater than", "≰": "is not less than or equal to",
    "≱": "is not greater than or equal to", "≈": "is approximately", "≃": "is similar or equal to",
    "≅": "is congruent to", "≡": "is equivalent to", "≢": "is not equivalent to",
    "∼": "is similar to", "∝": "is proportional to", "≔": "is defined as", "≜": "is defined as",
    "∈": "in", "∉": "not in", "∋": "contains",
    "⊂": "is a subset of", "⊆": "is a subset of or equal to",
    "⊊": "is a proper subset of", "⊄": "is not a subset of", "⊃": "is a superset of",
    "⊇": "is a superset of or equal to", "→": "goes to", "⟶": "goes to", "←": "left arrow",
    "↦": "maps to", "⇒": "implies", "⟹": "implies", "⇐": "is implied by", "⟸": "is implied by",
    "⇔": "if and only if", "⟺": "if and only if", "↔": "double arrow",
    "⇌": "in equilibrium with", "⊥": "perpendicular to", "⟂": "perpendicular to",
    "∥": "parallel to", "∤": "does not divide",
}  # fmt: skip
OPERATORS = {
    **RELATIONS,
    "+": "plus", "-": "minus", "−": "minus", "–": "minus", "±": "plus or minus",
    "∓": "minus or plus", "×": "times", "·": "dot", "⋅": "dot", "*": "star", "∗": "star",
    "⋆": "star", "/": "divided by", "÷": "divided by", "∘": "composed with", "∪": "union",
    "∩": "intersect", "∖": "minus", "⧵": "minus", "∧": "and", "∨": "or", "¬": "not", "⧸": "not",
    "⊕": "circled plus", "⊗": "circled times", "⊙": "circled dot", "∀": "for all",
    "∃": "there exists", "∄": "there is no", "∴": "therefore", "∵": "because", ",": "comma",
    ";": "semicolon", ":": "colon", "mod": "mod",
}  # fmt: skip
AFTER_A_VALUE = {
    "!": "factorial", "%": "percent", "°": "degrees", "′": "prime", "'": "prime",
    "′′": "double prime", "″": "double prime", "′′′": "triple prime", "‴": "triple prime",
}  # fmt: skip
RAISED = {
    **AFTER_A_VALUE,
    "∘": "degrees", "*": "star", "∗": "star", "⋆": "star", "†": "dagger", "⊤": "transpose",
    "⊺": "transpose", "⊥": "perp", "⟂": "perp", "+": "superscript plus", "−": "superscript minus",
    "2": "squared", "3": "cubed",
}  # fmt: skip
LARGE = {
    "∑": "sum", "∏": "product", "∫": "integral", "∬": "double integral", "∭": "triple integral",
    "∮": "contour integral", "⋃": "union", "⋂": "intersection", "⨁": "direct sum",
}  # fmt: skip
LIMITS = {"lim": "limit", "lim sup": "limit superior", "lim inf": "limit inferior"}
EXTREMES = frozenset({"max", "min", "sup", "inf", "arg max", "arg min", "argmax", "argmin"})
FUNCTIONS = {
    "sin": "sine", "cos": "cosine", "tan": "tangent", "cot": "cotangent", "sec": "secant",
    "csc": "cosecant", "arcsin": "arc sine", "arccos": "arc cosine", "arctan": "arc tangent",
    "sinh": "hyperbolic sine", "cosh": "hyperbolic cosine", "tanh": "hyperbolic tangent",
    "ln": "natural log", "log": "log", "exp": "exp", "det": "determinant", "gcd": "G C D",
    "Pr": "probability", "Var": "variance", "Cov": "covariance", "max": "max", "min": "min",
}  # fmt: skip
ACCENTS = {
    "^": "hat", "ˆ": "hat", "¯": "bar", "―": "bar", "‾": "bar", "~": "tilde", "˜": "tilde",
    "˙": "dot", "¨": "double dot", "→": "vector", "\u20d7": "vector", "ˇ": "check",
    "⏞": "brace", "⏟": "brace",
}  # fmt: skip
OPENERS = {"(": "paren", "[": "bracket", "{": "brace", "⟨": "angle", "⌊": "floor", "⌈": "ceiling"}
CLOSERS = {")": "paren", "]": "bracket", "}": "brace", "⟩": "angle", "⌋": "floor", "⌉": "ceiling"}
BARS = {"|": "absolute value", "∣": "absolute value", "‖": "norm"}
_VALUES = {
    "∞": "infinity", "∂": "partial", "∇": "nabla", "∅": "the empty set", "⌀": "the empty set",
    "ℝ": "the reals", "ℕ": "the naturals", "ℤ": "the integers", "ℚ": "the rationals",
    "ℂ": "the complex numbers", "ℏ": "h bar", "ħ": "h bar", "ℓ": "ell", "…": "dot dot dot",
    "⋯": "dot dot dot", "⋮": "vertical dots", "⋱": "diagonal dots", "√": "root",
    "△": "triangle", "∣": "bar", "‖": "double bar", "⟨": "left angle", "⟩": "right angle",
}  # fmt: skip
_SIGNS = {**_VALUES, **FUNCTIONS, **LIMITS, **LARGE, **AFTER_A_VALUE, **OPERATORS}
_STYLES = {"BOLD": "bold", "SCRIPT": "script", "DOUBLE-STRUCK": "blackboard", "FRAKTUR": "fraktur"}


def plain_letter(text: str) -> str:
    """Return the letter that this is a style of, or "" if it is no letter."""
    letter = unicodedata.normalize("NFKC", text)
    return letter if len(letter) == 1 and letter.isalpha() and text not in _SIGNS else ""


def sign_name(text: str, with_style: bool) -> str:
    """`with_style` also says that a Latin letter is a capital, or bold."""
    if text in _SIGNS:
        return _SIGNS[text]
    if len(text) != 1:
        return text
    if not (letter := plain_letter(text)):
        return name_of(text)
    words = unicodedata.name(text, "").split()
    styles = [name for word, name in _STYLES.items() if word in words] * with_style
    if letter.isascii():
        return " ".join([*styles, *["cap"] * (with_style and letter.isupper()), letter])
    name = name_of(letter if with_style else letter.lower())
    return " ".join([*styles, name.replace("Greek ", "")]) if "Greek " in name else letter
