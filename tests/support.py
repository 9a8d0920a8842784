"""Helpers for tests that run the program."""

import os
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEEDS = ROOT / "tests" / "data" / "seeds"
SHARED = ROOT.parent / "shared"
PROGRAM = Path(os.environ.get("COMPATDASH", ROOT / "build" / "src" / "compatdash")).resolve()


def environment(extra=None):
    """The caller's environment, less what would change the program's results."""
    dropped = {"SOURCE_DATE_EPOCH", "GITHUB_TOKEN", "GH_TOKEN"}
    kept = {name: value for name, value in os.environ.items()
            if name not in dropped and not name.lower().endswith("_proxy")}
    return {**kept, **(extra or {})}


def run(*arguments, expect=0, env=None, program=PROGRAM, **options):
    """Runs compatdash and checks its exit code, unless `expect` is None."""
    result = subprocess.run([program, *map(str, arguments)], capture_output=True, encoding="utf-8",
                            env=environment(env), timeout=600, **options)
    assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr, result.stderr
    assert expect is None or result.returncode == expect, result.stderr[-4000:]
    return result


def build(data, out, *arguments, **options):
    run("build", "--data", data, "--out", out, *arguments, **options)
    return Path(out)


def write_files(folder, files):
    """Writes {relative path: text or bytes} under the folder, and returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def snapshot(folder):
    """{relative path: bytes} of every file under the folder, with None for each folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
            for path in folder.rglob("*")}


class Html(HTMLParser):
    """A page's `elements` as (tag, attributes), and its `text` with white space folded."""

    def __init__(self, path):
        super().__init__()
        self.elements = []
        self._pieces = []
        self.feed(Path(path).read_text(encoding="utf-8"))
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._pieces.append(data)

    def having(self, attribute):
        """The attributes of each element that has this one."""
        return [attributes for _, attributes in self.elements if attribute in attributes]


def full_data(folder):
    """A data folder that gives every kind of page: seeds, shipped pages and made-up extras."""
    for part in [SEEDS, ROOT / "tests" / "data" / "extras"]:
        shutil.copytree(part, folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "data" / "pages", folder / "pages", dirs_exist_ok=True)
    return folder
