"""Runs the command-line cases in cases/. docs/testing.md describes their format."""

import re
import shlex
import shutil

import pytest

from support import ROOT, SEEDS, run, write_files

CASES = ROOT / "tests" / "cases"


def read_cases(path):
    """Yields a pytest parameter of (files, steps) for each `=== name` in a file."""
    parts = re.split(r"^=== (.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
    assert len(parts) > 1, f"{path} holds no case"
    for name, body in zip(parts[1::2], parts[2::2]):
        script, *sections = re.split(r"^--- (.*)\n", body, flags=re.M)
        files = {file: text.rstrip("\n") + "\n" if text.strip() else ""
                 for file, text in zip(sections[::2], sections[1::2])}
        steps = [line.partition(": ")[::2] for line in script.splitlines()
                 if line.strip() and not line.startswith("#")]
        yield pytest.param(files, steps, id=f"{path.relative_to(CASES).with_suffix('')}: {name}")


def holds(key, value, result, folder):
    if key == "exit":
        return result.returncode == int(value)
    if key == "exists":
        return (folder / value).exists()
    if key == "file":
        name, _, text = value.partition(": ")
        return text in (folder / name).read_text(encoding="utf-8")
    stream = {"stdout": result.stdout, "stderr": result.stderr}[key]
    return stream == "" if value == "(empty)" else value in stream


@pytest.mark.parametrize("files, steps", [case for path in sorted(CASES.rglob("*.cases"))
                                          for case in read_cases(path)])
def test_case(files, steps, tmp_path):
    keys = [key for key, _ in steps]
    assert keys.count("exit") == keys.count("run") > 0, "each run must state its exit code"
    for key, value in steps:
        if key == "seeds":
            shutil.copytree(SEEDS, tmp_path / value)
    write_files(tmp_path, files)
    result = None
    for key, value in steps:
        if key == "run":
            result = run(*shlex.split(value)[1:], expect=None, cwd=tmp_path)
        elif key != "seeds":
            wanted = not key.startswith("not ")
            assert holds(key.removeprefix("not "), value, result, tmp_path) == wanted, (
                f"{key}: {value}\nexit {result.returncode}\n{result.stdout}\n{result.stderr}")
