#!/usr/bin/env python3
"""Print docs/template-variables.md: the first comment of every template."""

import textwrap
from pathlib import Path

TEMPLATES = Path(__file__).resolve().parent.parent / "templates"

INTRODUCTION = """# Template variables

What each built-in template is filled with. A template may also use the variables of the partials
that it includes, and the four that [every template has](templates.md#variables). Indented names
belong to the rows of the list above them.

`scripts/template_variables.py` writes this page from the templates' own first comments."""


def section(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if not text.startswith("{{!"):
        raise SystemExit(f"{path}: a template starts with a comment that says what it is")
    first, _, rest = text[3:text.index("}}")].partition("\n")
    body = f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
    return f"## {path.relative_to(TEMPLATES).as_posix()}\n\n```\n{body}\n```"


if __name__ == "__main__":
    files = sorted(path for path in TEMPLATES.rglob("*") if path.is_file())
    print(INTRODUCTION, *map(section, files), sep="\n\n")
