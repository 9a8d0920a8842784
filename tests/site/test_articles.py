"""Markdown pages."""

import html
import re
import shutil

import pytest

from support import SEEDS, Html, build, run, write_files


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SEEDS, tmp_path / "data")


def page_of(data, text, *arguments):
    write_files(data, {"pages/a.md": text})
    return build(data, data.parent / "site", *arguments) / "a" / "index.html"


def test_front_matter_tables_and_anchors(data):
    path = page_of(data, '---\ntitle: "A: <b>"\nnav: Short\n---\nFirst words.\n\n## Why? Because\n'
                         "## Why? Because\n## Main\n\n| x | y |\n|--|--:|\n| 1 | 2 |\n", "--strict")
    page = Html(path)
    assert "<title>A: &lt;b&gt; · compatdash</title>" in path.read_text()
    assert {"name": "description", "content": "First words."} in page.having("name")
    ids = [attributes["id"] for tag, attributes in page.elements if tag == "h2"]
    assert ids == ["why-because", "why-because-1", "main-1"]
    assert ("td", {"style": "text-align: right"}) in page.elements
    assert '<a href="../../a/index.html">Short</a>' in (
        path.parent.parent / "torch/2.9.1/index.html").read_text()


@pytest.mark.parametrize("matter, title", [
    ("title: C# notes # a comment\n---", "C# notes"),
    ("title: 'No. #1, it''s' # a comment\n...", "No. #1, it's"),
    ('title: "Fast" or "safe" builds\n---', '"Fast" or "safe" builds'),
    ("title: >-\n  Two: folded\n\n  lines\norder: 1\n---", "Two: folded lines"),
    ("title: Two\n  lines\n---", "Two lines"),
    ("order: 1\n title: Stray space\n---", "Stray space"),
])
def test_front_matter_as_yaml_allows_it(data, matter, title):
    path = page_of(data, f"---\nnav: no\n{matter}\ntext", "--strict")
    assert html.unescape(re.search("<h1[^>]*>(.*)</h1>", path.read_text())[1]) == title
    assert not Html(path).having("aria-current")
    assert "On this page" not in path.read_text()


def test_anchors_beyond_ascii_are_those_of_github(data):
    page = Html(page_of(data, "## Ünï — “x” 1.0\n## What’s new ✅\n## 安装，步骤\n"))
    assert [attributes["id"] for tag, attributes in page.elements if tag == "h2"] == [
        "ünï--x-10", "whats-new-", "安装步骤"]


def test_title_comes_from_the_first_heading_or_the_name(data):
    assert page_of(data, "# The *title*\ntext").read_text().count("The title</h1>") == 1
    assert ">a</h1>" in page_of(data, "text").read_text()


@pytest.mark.parametrize("encode", [
    lambda text: b"\xef\xbb\xbf" + text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: ("\n" + text.replace("---", "--- ").replace("title:", "Title :")).encode(),
])
def test_saved_in_any_way_it_is_the_same_page(data, encode):
    text = "---\ntitle: Café\n---\n## One\n\ntext\n"
    clean = page_of(data, text).read_bytes()
    assert page_of(data, encode(text), "--strict").read_bytes() == clean


def test_links_survive_a_sub_path(data):
    write_files(data, {"pages/deep er/b.md": "[up](../a.md#x) [root](/torch/?q=1)"})
    path = page_of(data, "[b](deep%20er/b.md) [m](/api/v1/matrix.json)", "--strict",
                   "--base-url", "https://me.example/repo/")
    assert {"href": "../deep%20er/b/"} in Html(path).having("href")
    assert {"href": "../api/v1/matrix.json"} in Html(path).having("href")
    links = Html(path.parent.parent / "deep er/b/index.html").having("href")
    assert {"href": "../../a/#x"} in links and {"href": "../../torch/?q=1"} in links


def test_a_link_to_a_part_that_the_site_lacks_is_text(data):
    (data / "torch-matrix.json").unlink()
    write_files(data, {"pages/gpu.md": "Ours."})
    path = page_of(data, "[1](/torch/#coverage) [2](../find/) [3](/torch/2.9.1) [4](/wheels) "
                         "[5](/api/v1/matrix.csv) [6](/gpu/) [7](/crates/) [8](/wheels/a.whl) "
                         "[9](/torchlight/)", "--strict")
    assert "1 2 3 4 5 6 7 8 9" in Html(path).text
    assert re.findall(r'">(\d)</a>', path.read_text()) == ["6", "7", "8", "9"]


def test_markup_stays_text_and_nothing_loads_from_elsewhere(data):
    path = page_of(data, "<script>alert(1)</script>\n\nA <img src=x onerror=alert(2)> tag, "
                         "[run](javascript:alert(3)), ![pic](https://other.example/p.png)\n\n"
                         "<!-- private -->\n")
    page = Html(path)
    assert "<script>alert(1)</script>" in page.text and "<img src=x onerror=alert(2)>" in page.text
    assert "img" not in [tag for tag, _ in page.elements]
    assert "javascript:" not in path.read_text() and "private" not in path.read_text()
    assert {"href": "https://other.example/p.png"} in page.having("href")


@pytest.mark.parametrize("files, code, message", [
    ({"pages/a.md": "---\ntitle: x\n"}, 2, "a.md:1: error: the front matter is not closed"),
    ({"pages/a.md": "+++\ntitle = 'x'\n+++\n"}, 0, "a.md:1: warning: TOML front matter"),
    ({"pages/a.png": b"\x89PNG"}, 0, "its pictures belong in the --static folder"),
    ({"pages/a.md": "---\ntitel: x\n---\n"}, 0, 'a.md:2: warning: unknown key "titel"; did you'),
    ({"pages/a.md": "---\n---\n\n[x](b.md)"}, 0, "a.md:4: warning: the link to \"b.md\" is shown"),
    ({"pages/a.md": "x", "pages/a.markdown": "y"}, 2,
     'data/pages/a.markdown and data/pages/a.md both need the address "a/index.html"'),
    ({"pages/crates.md": "x"}, 2, 'both need the address "crates/index.html"'),
    ({"pages/feed.xml.md": "x"}, 2, 'both need the address "feed.xml"'),
    ({"pages/a\nb.md": "x"}, 2, "a site cannot hold a file named"),
    ({"pages/a.md": "x" * 300_000}, 2, "larger than the limit of 256 KiB"),
])
@pytest.mark.parametrize("command", ["build", "check"])
def test_mistakes_are_named(data, files, code, message, command):
    write_files(data, files)
    assert message in run(command, expect=code, cwd=data.parent).stderr
