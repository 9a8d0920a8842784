"""Every link of a site leads somewhere: at a domain's root, under a sub-path and on disk."""

import re
import shutil
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from support import Html, build, full_data

LOADED = {("script", "src"), ("img", "src"), ("use", "href"), ("link", "href")}


def broken_links(site, base, folders_work, fewest=1000):
    pages = {path.relative_to(site).as_posix(): Html(path) for path in site.rglob("*.html")}
    ids = {name: {element["id"] for element in page.having("id")} for name, page in pages.items()}
    links = {(name, tag, key, attributes[key]) for name, page in pages.items()
             for tag, attributes in page.elements for key in ("href", "src") if key in attributes}
    links |= {(path.relative_to(site).as_posix(), "img", "src", url) for path in site.rglob("*.css")
              for url in re.findall(r'url\("?([^")]+)', path.read_text())}
    assert len(links) > fewest
    for name, tag, key, link in links:
        # Without a base URL the 404 page finds its links by script, which a browser test covers.
        if link.startswith("data:") or (name == "404.html" and not folders_work):
            continue
        url = urljoin(base + ("deep/er/" if name == "404.html" else "") + name, link)
        if not url.startswith(base):
            if (tag, key) in LOADED or not urlsplit(link).scheme:
                yield f"{name}: {link} is outside the site"
            continue
        parts = urlsplit(url[len(base):])
        target = unquote(parts.path)
        if folders_work and (target == "" or target.endswith("/")):
            target += "index.html"
        fragment = unquote(parts.fragment)
        if not (site / target).is_file():
            yield f"{name}: {link} leads nowhere"
        elif fragment and "=" not in fragment and fragment not in ids[target]:
            yield f"{name}: {link} names no element"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return full_data(tmp_path_factory.mktemp("links") / "data")


@pytest.mark.parametrize("base", ["https://me.example/", "https://me.example/sub/path/"])
def test_links_and_the_sitemap_when_published(data, tmp_path, base):
    site = build(data, tmp_path / "site", "--base-url", base, "--strict")
    assert list(broken_links(site, base, True)) == []
    listed = [element.text for element in ElementTree.parse(site / "sitemap.xml").iter()
              if element.tag.endswith("}loc")]
    assert sorted(unquote(url) + "index.html" for url in listed) == sorted(
        base + path.relative_to(site).as_posix() for path in site.rglob("index.html"))


def test_links_on_disk_and_that_the_check_can_fail(data, tmp_path):
    site = build(data, tmp_path / "site")
    assert list(broken_links(site, "file:///some/folder/", False)) == []
    shutil.rmtree(site / "torch/2.9.1")
    assert "2.9.1" in next(broken_links(site, "file:///some/folder/", False))


@pytest.mark.parametrize("half", ["crates", "torch-matrix.json"])
def test_the_shipped_pages_suit_either_half_of_the_data(data, tmp_path, half):
    alone = shutil.copytree(data, tmp_path / "data", ignore=lambda folder, names: (
        set(names) - {half, "pages"} if folder == str(data) else []))
    site = build(alone, tmp_path / "site", "--strict")
    assert list(broken_links(site, "file:///some/folder/", False, fewest=100)) == []


def test_every_folder_has_a_page_with_its_own_title_and_a_description(data, tmp_path):
    site = build(data, tmp_path / "site")
    titles = []
    for path in site.rglob("index.html"):
        titles += re.findall("<title>(.+?)</title>", path.read_text())[:1]
        assert any(meta["name"] == "description" and meta.get("content")
                   for meta in Html(path).having("name")), path
        assert path.parent == site or (path.parent.parent / "index.html").exists(), path
    assert len(set(titles)) == len(list(site.rglob("index.html")))
