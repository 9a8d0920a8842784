"""What a build does to the output folder, also when things go wrong."""

import fcntl
import os
import resource
import shutil
import subprocess

import pytest

from support import PROGRAM, SEEDS, build, environment, run, snapshot, write_files


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SEEDS, tmp_path / "data")


@pytest.fixture
def site(data):
    return build(data, data.parent / "site")


def inodes(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in folder.rglob("*") if path.is_file()}


def test_same_bytes_whatever_the_names_threads_zone_and_locale(seed_site, tmp_path):
    data = write_files(tmp_path / "my données", {
        "c.txt": (SEEDS / "torch-matrix.json").read_bytes(),
        "deep/b.txt": (SEEDS / "crates/burn-cubecl-fusion").read_bytes(),
        "a.txt": (SEEDS / "crates/oxicuda-train").read_bytes()})
    for jobs, zone in [(1, "Pacific/Kiritimati"), (7, "America/Adak")]:
        out = build(data, tmp_path / f"öut {jobs}", "--jobs", jobs,
                    env={"TZ": zone, "LC_ALL": "tr_TR.UTF-8"})
        assert snapshot(out) == snapshot(seed_site)


def test_a_rebuild_rewrites_only_what_differs(data, site):
    before, old = inodes(site), snapshot(site)
    crate = data / "crates/oxicuda-train"
    crate.write_text(crate.read_text().replace('"yanked":true', '"yanked":false', 1))
    build(data, site)
    rewritten = {path.relative_to(site).as_posix()
                 for path, identity in inodes(site).items() if before[path] != identity}
    assert rewritten == {name for name, content in snapshot(site).items() if old[name] != content}
    assert "crates/oxicuda-train/index.html" in rewritten and len(rewritten) < 12


def test_a_rebuild_removes_its_own_stale_files_and_no_others(data, site):
    mine = {"CNAME": "me.example", "crates/oxicuda-train/notes.txt": "mine"}
    write_files(site, mine)
    (data / "crates/oxicuda-train").unlink()
    (data / "torch-matrix.json").unlink()
    build(data, site)
    assert snapshot(site) == snapshot(write_files(build(data, data.parent / "clean"), mine))


def test_bad_input_leaves_the_old_site(data, site):
    before = inodes(site)
    write_files(data, {"torch-matrix.json": '{"combos": [', "pages/new.md": "x"})
    build(data, site, expect=2)
    assert inodes(site) == before


def test_a_foreign_file_in_the_way_is_refused(data, tmp_path):
    out = write_files(tmp_path / "project", {"index.html": "mine", "torch": "mine too"})
    before = snapshot(out)
    errors = run("build", "--data", data, "--out", out, expect=2).stderr
    assert "project/index.html: error: the site needs this name, but a file" in errors
    assert "project/torch: error: the site needs this name" in errors
    assert snapshot(out) == before


def test_an_output_folder_in_the_data_may_not_hide_input(data):
    before = snapshot(data)
    errors = run("build", "--data", data, "--out", data / "crates", expect=2).stderr
    assert 'contains input, such as "burn-cubecl-fusion"' in errors and snapshot(data) == before
    first = snapshot(build(data, data / "site", "--strict"))
    assert snapshot(build(data, data / "site", "--strict")) == first


@pytest.mark.parametrize("name", ["crates", "index.html", "api/v1"])
def test_no_link_leads_a_write_outside(data, site, name):
    outside = data.parent / "outside"
    outside.mkdir()
    shutil.move(site / name, outside / "moved")
    (site / name).symlink_to(outside / "moved")
    before = snapshot(outside)
    (data / "crates/oxicuda-train").unlink()
    assert f"site/{name}: error" in run("build", "--data", data, "--out", site, expect=2).stderr
    assert snapshot(outside) == before


def test_no_link_leads_a_removal_outside(data, site):
    outside = shutil.move(site / "torch", data.parent / "outside")
    (site / "torch").symlink_to(outside)
    (site / ".compatdash-stage").symlink_to(outside)
    before = snapshot(outside)
    (data / "torch-matrix.json").unlink()
    build(data, site)
    assert snapshot(outside) == before and (site / "torch").is_symlink()


def test_an_edited_manifest_cannot_name_outside_files(data, site):
    with open(site / ".compatdash-files", "a") as manifest:
        manifest.write("../data/torch-matrix.json\n")
    errors = run("build", "--data", data, "--out", site, expect=2).stderr
    assert "is not a path that a build writes" in errors and (data / "torch-matrix.json").exists()


def test_a_file_may_become_a_folder_and_back(data, site):
    for number, name in enumerate(["x", "x/y/z", "x"]):
        static = write_files(data.parent / f"static{number}", {name: "text"})
        build(data, site, "--static", static)
        clean = build(data, data.parent / f"clean{number}", "--static", static)
        assert snapshot(site) == snapshot(clean)


def test_a_write_that_fails_changes_nothing(data, site):
    before = snapshot(site)
    write_files(data, {"site.json": '{"title": "changed"}'})
    result = run("build", "--data", data, "--out", site, expect=3,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "error: cannot write: File too large" in result.stderr
    assert snapshot(site) == before


def test_a_second_build_is_turned_away(data, site):
    before = snapshot(site)
    folder = os.open(site, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    errors = run("build", "--data", data, "--out", site, expect=3).stderr
    os.close(folder)
    assert "another build is writing to this folder" in errors and snapshot(site) == before


def test_builds_at_once_leave_one_whole_site(data, seed_site, tmp_path):
    command = [PROGRAM, "build", "--quiet", "--data", data, "--out", tmp_path / "site"]
    builds = [subprocess.Popen(command, env=environment(), stderr=subprocess.DEVNULL)
              for _ in range(4)]
    codes = {process.wait() for process in builds}
    assert 0 in codes and codes <= {0, 3}
    assert snapshot(tmp_path / "site") == snapshot(seed_site)


def test_loops_dangling_links_and_pipes_in_the_data(data, seed_site):
    (data / "crates/loop").symlink_to("..")
    (data / "self").symlink_to("self")
    (data / "dangling").symlink_to("nowhere")
    (data / "zero").symlink_to("/dev/zero")
    os.mkfifo(data / "pipe")
    result = run("build", "--data", data, "--out", data.parent / "site")
    assert [line.split(":")[0].rsplit("/")[-1] for line in result.stderr.splitlines()] == [
        "dangling", "pipe", "self", "zero"]
    assert snapshot(data.parent / "site") == snapshot(seed_site)


def test_a_pipe_in_place_of_the_manifest_is_refused(data, site):
    (site / ".compatdash-files").unlink()
    os.mkfifo(site / ".compatdash-files")
    errors = run("build", "--data", data, "--out", site, expect=2).stderr
    assert ".compatdash-files: error: this is not a regular file" in errors
