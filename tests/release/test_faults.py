"""Kills and disk faults at every step of writing, injected with strace."""

import re
import shutil
import subprocess

import pytest

from support import PROGRAM, SEEDS, build, environment, snapshot, write_files

CALLS = ["mkdirat", "write", "renameat", "unlinkat"]


def visible(folder):
    return {name: content for name, content in snapshot(folder).items()
            if content is not None and not name.startswith(".compatdash-")}


def traced(data, out, call, fault=None):
    """A build on one thread. Returns its result and how often it made the call."""
    log = out.parent / "trace.log"
    calls = f"/^{call}2?$"
    inject = ["-e", f"inject={calls}:{fault}"] if fault else []
    result = subprocess.run(["strace", "-o", log, "-e", f"trace={calls}", *inject, PROGRAM, "build",
                             "--quiet", "--jobs", "1", "--data", data, "--out", out],
                            capture_output=True, text=True, env=environment())
    return result, len(re.findall(rf"^{call}", log.read_text(), flags=re.M))


def moments(count):
    """The first and last few calls, and some between."""
    return sorted({*range(1, 4), *range(1, count, count // 8 + 1), *range(count - 3, count + 1)}
                  & set(range(1, count + 1)))


@pytest.fixture(params=["first build", "rebuild"])
def scene(request, tmp_path):
    """(new data, a folder to start from, a clean build of the new data beside a foreign file)"""
    start = write_files(tmp_path / "start", {"CNAME": "mine"})
    if request.param == "rebuild":
        build(SEEDS, start)
    data = shutil.copytree(SEEDS, tmp_path / "data")
    (data / "crates/oxicuda-train").unlink()
    write_files(data, {"pages/new.md": "# New"})
    return data, start, write_files(build(data, tmp_path / "clean"), {"CNAME": "mine"})


def fresh_copy(start):
    out = start.parent / "out"
    shutil.rmtree(out, ignore_errors=True)
    return shutil.copytree(start, out)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("fault", ["signal=KILL", "error=ENOSPC"])
def test_every_file_stays_whole_and_the_next_build_is_clean(scene, call, fault):
    data, start, clean = scene
    old, new = visible(start), visible(clean)
    _, count = traced(data, fresh_copy(start), call)
    assert count > 0
    failures = 0
    for moment in moments(count):
        out = fresh_copy(start)
        result, _ = traced(data, out, call, f"{fault}:when={moment}")
        failures += result.returncode != 0
        if fault == "error=ENOSPC" and result.returncode != 0:
            assert result.returncode == 3 and "No space left on device" in result.stderr
        left = visible(out)
        assert left["CNAME"] == b"mine"
        assert all(content in (old.get(name), new.get(name)) for name, content in left.items())
        assert snapshot(build(data, out)) == snapshot(clean), f"after {call} number {moment}"
    assert failures > 0


def test_after_a_kill_other_data_still_gives_a_clean_site(scene):
    data, start, _ = scene
    clean = write_files(build(SEEDS, start.parent / "other"), {"CNAME": "mine"})
    _, count = traced(data, fresh_copy(start), "renameat")
    for moment in moments(count):
        out = fresh_copy(start)
        assert traced(data, out, "renameat", f"signal=KILL:when={moment}")[0].returncode != 0
        assert snapshot(build(SEEDS, out)) == snapshot(clean)


@pytest.mark.parametrize("locked", ["", "torch"])
def test_a_read_only_folder(tmp_path, locked):
    site = build(SEEDS, tmp_path / "site")
    before = snapshot(site)
    (site / locked).chmod(0o555)
    # Root ignores permissions unless it gives up the right to.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if site.stat().st_uid == 0 else []
    result = subprocess.run([*unprivileged, PROGRAM, "build", "--data", SEEDS, "--out", site,
                             "--base-url", "https://me.example/"], capture_output=True, text=True)
    (site / locked).chmod(0o755)
    assert result.returncode == 3 and "Permission denied" in result.stderr
    assert snapshot(site) == before
