"""Matrices, wheel lists and facts far past their limits, with little memory and processor time."""

import json

import pytest

from support import run, write_files
from test_limits import capped, refusal

HEADINGS = "torch,cuda,python,platform\n"
ONE = {"torch": "2.9.0", "cuda": "cpu", "python": "3.12", "platform": "windows"}
TAGS = "cp312-cp312-win_amd64.whl"


def lines(pattern, count):
    return "".join(pattern.format(i) + "\n" for i in range(count))


def joined_tags(prefix):
    return ".".join(f"{prefix}{i}" for i in range(10, 22))


OVERSIZED = {
    "limit of 500,000 builds": lambda: HEADINGS + "2.9.0,cpu,3.12,windows\n" * 3_000_000,
    "limit of 20,000 torch versions": lambda: HEADINGS + lines("2.{}.0,cpu,3.12,windows", 200_000),
    "limit of 4,096 sources": lambda: json.dumps({"combos": [ONE], "coverage": [{}] * 500_000}),
    "limit of 1,000,000 covered values": lambda: json.dumps(
        {"combos": [{**ONE, "torch": f"2.{i}.0"} for i in range(19_000)], "coverage": [{}] * 4000}),
    "16,384": lambda: HEADINGS + "," * 50_000_000,
    "at most 200,000 wheels": lambda: f"demo-1.0-{TAGS}\n" * 2_000_000,
    "at most 500,000 links": lambda: "<html>" + "<a></a>" * 5_000_000 + "</html>",
    "at most 64 attributes": lambda: "<html><a " + lines("a{}", 1_000_000) + "></a></html>",
    "at most 1,000 packages": lambda: lines("p{}-1.0-" + TAGS, 50_000),
    "100,000 wheels each": lambda: lines("demo-1.{}-" + TAGS, 150_000),
    "more than 5,000 combinations": lambda: lines("demo-1.0-cp312-cp312-linux_p{}.whl", 50_000),
    "passes the limit of 500,000 builds": lambda: lines(
        f"torch-2.{{}}+cpu-{joined_tags('cp3')}-none-{joined_tags('linux_p')}.whl", 19_000),
    "at most 5000 entries": lambda: json.dumps({"facts": 1, "gaps": [{}] * 500_000}),
}


@pytest.mark.parametrize("message", OVERSIZED)
def test_each_limit_is_named(tmp_path, message):
    assert message in refusal(write_files(tmp_path, {"large": OVERSIZED[message]()}))


def test_a_sparse_matrix_and_its_package_are_not_multiplied_out(tmp_path):
    values = [(f"2.{i}.0", f"cu{100 + i % 900}", f"3.{10 + i % 900}", f"linux_p{i}")
              for i in range(2000)]
    wheels = [f"demo-1.0+{cuda}torch{torch}-py3-none-{platform}.whl\n"
              for torch, cuda, _, platform in values]
    data = write_files(tmp_path, {"matrix": HEADINGS + "\n".join(map(",".join, values)),
                                  "wheels": "".join(wheels)})
    result = run("check", "--jobs", 1, "--data", data, preexec_fn=capped)
    assert "2,000 torch builds" in result.stderr + result.stdout
