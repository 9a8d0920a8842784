"""Past a limit the refusal is quick and clear: these run with little memory and processor time."""

import resource

import pytest

from support import run, write_files

LINE = '{"name":"a","vers":"1.0.0","deps":[],"cksum":"0","x":%s}\n'


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def refusal(data):
    return run("check", "--jobs", 1, "--data", data, expect=2, preexec_fn=capped).stderr


def test_a_huge_file_is_not_read(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(8 << 30)
    assert "huge: error: the file is larger than the limit of 256 MiB" in refusal(tmp_path)


@pytest.mark.parametrize("name, make, message", [
    ("a.json", lambda: "[" * 5_000_000, "a.json:1:65: error: JSON is nested more than 64 deep"),
    ("a", lambda: LINE % ("[" * 2000 + "]" * 2000), "nested more than 64 deep"),
    ("a", lambda: LINE % ("[" * 100 + "]" * 100), "nested more than 64 deep"),
    ("a", lambda: LINE % f'"{"x" * 20_000_000}"', "16,777,216 bytes"),
    ("site.json", lambda: '{"title": [' + "0," * 30_000_000 + "0]}", "JSON is too large"),
    ("a", lambda: LINE % 0 + '{"name":"a","vers":oops}\n' * 1_000_000, "the rest are not shown"),
    ("a", lambda: LINE % 0 + '{"a":\n' * 1_000_000, "nested more than 64 deep"),
    ("d/" * 70 + "a", lambda: LINE % 0, "folders are nested more than 64 deep"),
], ids=["open lists", "very deep", "deep", "long line", "many values", "many errors",
        "many open lines", "deep folders"])
def test_each_limit_is_named(tmp_path, name, make, message):
    assert message in refusal(write_files(tmp_path, {name: make()}))
