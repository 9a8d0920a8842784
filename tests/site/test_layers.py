"""Includes point one way only. docs/architecture.md gives the reasons."""

import re

from support import ROOT

LAYERS = ["base", "version", "model", "read", "output", "render", "build", "net", "cli"]
IMPURE = ["base/file.h", "base/walk.h", "base/json_writer.h", "cjson/cJSON.h"]


def test_no_layer_includes_a_higher_one():
    files = [path for path in (ROOT / "src").glob("*/**/*") if path.suffix in (".c", ".cc", ".h")]
    assert len(files) > 100
    for path in files:
        layer = path.relative_to(ROOT / "src").parts[0]
        for name in re.findall(r'^#include ["<](\w+/.*)[">]', path.read_text(), flags=re.M):
            other = name.split("/")[0]
            assert other not in LAYERS[LAYERS.index(layer) + 1:], f"{path} includes {name}"
            assert layer not in ("version", "model") or name not in IMPURE, f"{path}: {name}"
