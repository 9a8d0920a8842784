"""A matrix as people save it gives the same site as a clean one."""

import json

import pytest

from matrix_support import AXES, SEED, api, combos
from support import build, snapshot, write_files

ROWS = [[combo[axis] for axis in AXES] for combo in SEED["combos"]]
PLATFORMS = {"windows": "win_amd64", "linux_x86_64": "manylinux_2_28_x86_64",
             "linux_aarch64": "Linux ARM64"}


def respelled(combo):
    return {"platform": PLATFORMS[combo["platform"]], "cuda": combo["cuda"].upper(),
            "python": " cp" + combo["python"].replace(".", ""), "torch": combo["torch"] + " "}


def table(separator, rows, headings=AXES):
    return "".join(separator.join(row) + "\n" for row in (headings, *rows))


def german(row):
    torch, cuda, python, platform = row
    return torch, f"{cuda[2:4]},{cuda[4]}", python.replace(".", ","), platform.title()


FORMS = {
    "bare array": json.dumps(SEED["combos"][::-1]),
    "a combo on each line": "\n".join(map(json.dumps, SEED["combos"])),
    "other spellings": json.dumps({"combos": [respelled(combo) for combo in SEED["combos"]]}),
    "repeats": json.dumps(SEED["combos"] * 2),
    "PowerShell": json.dumps(SEED, indent=4).replace("\n", "\r\n").encode("utf-16"),
    "CSV": table(",", ROWS),
    "quoted CSV": table(",", [[f'"{cell}"' for cell in row] for row in ROWS]).rstrip(),
    "TSV as Unicode text": table("\t", ROWS).replace("\n", "\r\n").encode("utf-16"),
    "semicolons and decimal commas": "\ufeffsep=;\n" + table(";", map(german, ROWS)),
    "title, margin and empty rows": "torch builds, 2026,,,\n,,,,\n" + table(
        ",", [cells for row in ROWS for cells in (["", *row], [""] * 5)],
        ("", "Torch", "CUDA", "Python Version", " PLATFORM ")),
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    return build(write_files(folder / "data", {"m.json": json.dumps(SEED)}), folder / "site")


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_site(form, clean, tmp_path):
    data = write_files(tmp_path / "data", {"année 2026/a.txt": FORMS[form]})
    assert snapshot(build(data, tmp_path / "site", "--strict")) == snapshot(clean)


def test_the_written_csv_reads_back(clean, tmp_path):
    data = write_files(tmp_path / "data", {"m.csv": (clean / "api/v1/matrix.csv").read_bytes()})
    assert snapshot(build(data, tmp_path / "site", "--strict")) == snapshot(clean)


def test_the_order_of_files_does_not_matter(tmp_path):
    halves = [json.dumps(SEED["combos"][:300]), table(",", ROWS[200:])]
    folders = [write_files(tmp_path / names, dict(zip(names, halves))) for names in ("ab", "ba")]
    sites = [build(folder, folder.with_suffix(".site")) for folder in folders]
    assert snapshot(sites[0]) == snapshot(sites[1])
    assert combos(api(sites[0])["combos"]) == combos(SEED["combos"])


def torch_page(folder, links):
    page = "".join(f'<a href="https://example.org/cpu/{name}" {more}>w</a>' for name, more in links)
    data = write_files(folder / "data", {"torch.html": f"<html><body>{page}</body></html>"})
    return api(build(data, folder / "site"))["combos"]


def test_requires_python_is_judged_by_late_patch_releases(tmp_path):
    links = [(f"torch-2.9.0-cp3{minor}-cp3{minor}-win_amd64.whl",
              'data-requires-python="&gt;=3.10.2,!=3.11.0,&lt;=3.12"') for minor in range(9, 14)]
    assert [combo["python"] for combo in torch_page(tmp_path, links)] == ["3.10", "3.11"]


def test_a_torch_renamed_to_manylinux1_has_no_glibc_floor(tmp_path):
    links = [("torch-1.3.0-cp37-cp37m-manylinux1_x86_64.whl", ""),
             ("torch-1.8.0-cp37-cp37m-manylinux2014_aarch64.whl", "")]
    assert [combo.get("glibc") for combo in torch_page(tmp_path, links)] == [None, "2.17"]
