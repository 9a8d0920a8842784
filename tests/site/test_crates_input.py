"""Index files as people save them, and the limits on them."""

import json

import pytest

from crates_support import dep, lines, release
from support import SEEDS, build, run, snapshot, write_files

CRATES = [[json.loads(line) for line in path.read_text().splitlines()]
          for path in sorted(SEEDS.rglob("*"))
          if path.name in ("burn-cubecl-fusion", "oxicuda-train")]
ALL = sum(CRATES, [])


def padded(value):
    if isinstance(value, dict):
        return {key: padded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [padded(each) for each in value]
    return f" {value}\u00a0" if isinstance(value, str) else value


def redated(spell):
    return lines({**each, "pubtime": spell(each["pubtime"])} for each in ALL)


FORMS = {
    "one file": {"all.txt": lines(ALL)},
    "pretty-printed": {"a": "\n".join(json.dumps(each, indent=2) for each in ALL)},
    "in an array": {"a.json": json.dumps(ALL)},
    "in pretty arrays": {"a.json": "\n".join(json.dumps(each, indent=2) for each in CRATES)},
    "sorted keys": {"a": "\n".join(json.dumps(each, sort_keys=True) for each in ALL)},
    "CRLF and a mark": {"a": "\ufeff\r\n" + lines(ALL).replace("\n", "\r\n\r\n")},
    "UTF-16": {"é dossier/a b": lines(ALL).encode("utf-16")},
    "split and overlapping": {"z": lines(ALL[:20]), "a": lines(ALL[:7:-1])},
    "an older copy without dates": {"z": lines(ALL), "a": redated(lambda time: None)},
    "stray spaces": {"a": lines(padded(ALL))},
    "dates with a zone": {"a": redated(lambda time: time.replace("Z", ".000+00:00"))},
    "dates with a space": {"a": redated(lambda time: time.replace("T", " ").rstrip("Z"))},
}


def crate_files(folder, files):
    site = build(write_files(folder / "data", files), folder / "site", "--strict")
    return snapshot(site / "crates"), snapshot(site / "api/v1/crates")


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    files = {crate[0]["name"]: lines(crate) for crate in CRATES}
    assert len(files) == 2
    return crate_files(tmp_path_factory.mktemp("clean"), files)


@pytest.mark.parametrize("form", FORMS)
def test_the_same_site_as_from_clean_files(tmp_path, clean, form):
    assert crate_files(tmp_path, FORMS[form]) == clean


@pytest.mark.parametrize("make, message", [
    (lambda: [release("a", "1.0.0", links="x" * 257)], "more than 256 bytes in one text"),
    (lambda: [release("a", "1.0.0", [dep("b", target="x" * 4097)])], "more than 4,096 bytes"),
    (lambda: [release("a", "1.0.0", [dep("b")] * 10_001)], "more than 10,000 dependencies"),
    (lambda: [release("a", "1.0.0", [], {f"f{n}": [] for n in range(100_001)})],
     "more than 100,000 features in one release"),
    (lambda: [release("a", "1.0.0", [], {"f": ["f"] * 100_001})],
     "more than 100,000 features in one list"),
    (lambda: [release("a", f"1.0.{n}", cksum="") for n in range(100_001)],
     "more than 100,000 releases"),
], ids=["text", "target", "dependencies", "features", "list", "releases"])
def test_past_a_limit_the_file_is_refused(tmp_path, make, message):
    data = write_files(tmp_path, {"a": lines(make())})
    assert f"error: {message}" in run("check", "--data", data, expect=2).stderr
