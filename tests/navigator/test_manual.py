"""The manual's list of keys is the command table. Run this file to write it again."""

from pathlib import Path

from icare.navigator.commands import GROUPS
from icare.navigator.keys import key_name

MANUAL = Path(__file__).parents[2] / "docs/keys.md"


def manual():
    """Its opening paragraphs as they are, and then a table for each group."""
    parts = [MANUAL.read_text(encoding="utf-8").partition("\n## ")[0]]
    for name, commands in GROUPS.items():
        parts.append(f"## {name}\n\n| Words | Key | Also | Notes |\n|---|---|---|---|")
        for key, (words, *also), does, _, _ in commands:
            cells = words, key_name(key), ", ".join(also), does * (does != words)
            parts.append(f"| {' | '.join(cells)} |")
        parts.append("")
    return "\n".join(parts)


def test_the_manual_has_the_command_table():
    assert MANUAL.read_text(encoding="utf-8") == manual(), f"Run python {__file__}"


if __name__ == "__main__":
    MANUAL.write_text(manual(), encoding="utf-8")
