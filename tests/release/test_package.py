"""Each way of getting the program gives one that builds a site from anywhere."""

import gzip
import os
import shutil
import subprocess

import pytest

from support import PROGRAM, ROOT, SEEDS, Html, build, run, snapshot

COMMANDS = ["build", "check", "query", "diff", "fetch", "serve", "init"]


def sh(*words, cwd=None, **env):
    result = subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, text=True,
                            env={**os.environ, **env})
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone of the last commit, after the README's first command."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout, so there is nothing to clone or to archive")
    folder = tmp_path_factory.mktemp("clone") / "a clone"
    sh("git", "clone", "--quiet", ROOT.as_uri(), folder)
    sh(folder / "scripts/build", cwd="/")
    return folder


def assert_builds_a_site(program, folder):
    site = build(SEEDS, folder / "site", program=program, cwd=folder)
    assert {"index.html", "css/site.css", "gpu/index.html"} <= set(snapshot(site))


def test_a_clone_builds_the_default_site_and_stays_clean(clone, tmp_path):
    assert Html(clone / "site/index.html").having("href")
    assert sh("git", "status", "--porcelain", cwd=clone) == ""
    assert_builds_a_site(shutil.copy(clone / "build/src/compatdash", tmp_path), tmp_path)


def test_an_archive_compiles_and_installs(clone, tmp_path):
    sh("meson", "dist", "-C", clone / "build", "--no-tests", "--formats", "gztar")
    sh("tar", "-xf", *clone.glob("build/meson-dist/*.tar.gz"), "-C", tmp_path)
    [source] = tmp_path.glob("compatdash-*")
    prefix = tmp_path / "prefix"
    sh("meson", "setup", "build", f"--prefix={prefix}", "-Dtests=disabled", "-Dbuildtype=plain",
       cwd=source)
    sh("meson", "install", "-C", "build", cwd=source)
    shutil.rmtree(source)
    assert_builds_a_site(prefix / "bin/compatdash", tmp_path)
    assert (prefix / "share/bash-completion/completions/compatdash").is_file()
    assert "SYNOPSIS" in sh("man", "-l", prefix / "share/man/man1/compatdash.1")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_and_the_docs_name_every_option(command):
    assert f"\n  {command} " in run("--help").stdout
    options = [line.split()[0] for line in run(command, "--help").stdout.splitlines()
               if line.startswith("  --")]
    for path in ["share/compatdash.1.scd", "docs/commands.md"]:
        text = (ROOT / path).read_text()
        assert [option for option in options if option not in text] == [], path


@pytest.mark.parametrize("typed, offered", [
    ("bu", "build"), ("build --ba", "--base-url"), ("query --format git", "github-matrix"),
    ("build --data te", "templates tests"), ("diff sr", "src"), ("diff --format j", "json"),
])
def test_completion(typed, offered):
    script = """source share/compatdash.bash; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#
                _compatdash "$0" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}" """
    assert sorted(sh("bash", "-c", script, PROGRAM, *typed.split(), cwd=ROOT).split()) == (
        offered.split())


def test_the_default_front_page_is_under_50_kb_gzipped(tmp_path):
    site = build(ROOT / "data", tmp_path / "site")
    loaded = [attributes.get("src") or attributes["href"]
              for tag, attributes in Html(site / "index.html").elements
              if tag == "script" or attributes.get("rel") in ("stylesheet", "icon")]
    sizes = [len(gzip.compress((site / name).read_bytes(), 6)) for name in ["index.html", *loaded]]
    assert len(sizes) > 3 and sum(sizes) < 50_000
