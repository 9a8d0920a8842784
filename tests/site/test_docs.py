"""The manual stays true to the program."""

import re
import subprocess

from support import ROOT


def test_the_list_of_template_variables_is_current():
    listed = subprocess.run([ROOT / "scripts/template_variables.py"], capture_output=True,
                            encoding="utf-8", check=True).stdout
    assert (ROOT / "docs/template-variables.md").read_text(encoding="utf-8") == listed, (
        "run: scripts/template_variables.py > docs/template-variables.md")


def test_links_between_the_pages_hold_and_the_readme_lists_them_all():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            headings = re.findall(r"^#+ (.*)", target.read_text(), flags=re.M) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {name}#{anchor}"
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in pages if f"docs/{page.name}" not in readme] == []
