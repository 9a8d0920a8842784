"""Makes the benchmark's larger and smaller inputs from real ones. They are not real data."""

import json
import re
from pathlib import Path


def crate_files(index: Path) -> list[Path]:
    """The crates' files in an index folder, relative to it."""
    paths = (path.relative_to(index) for path in index.rglob("*") if path.is_file())
    return sorted(path for path in paths
                  if not any(part.startswith(".") for part in path.parts)
                  and "." not in path.name and not path.name.startswith(("README", "LICENSE")))


def renamed_copies(index: Path, count: int, folder: Path) -> Path:
    """`count` crates: an even sample of the index, or all of it over and over under new names.

    Copies keep their dependencies, so the originals gain dependents as a registry's crates do.
    """
    files = crate_files(index)
    for number in range(count):
        copy = number // len(files)
        file = files[number * len(files) // count if count < len(files) else number % len(files)]
        text = (index / file).read_bytes()
        if copy:
            text = re.sub(rb'^(\{\s*"name":\s*"[^"]*)', rb"\1-copy%d" % copy, text, flags=re.M)
        target = folder / file.parent / f"{file.name}-{copy}"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(text)
    return folder


def repeated_matrix(seed: Path, times: int, folder: Path) -> Path:
    """The seed's builds, and the same again under each later major version of torch."""
    combos = json.loads(seed.read_text())["combos"]
    repeated = [{**combo, "torch": f"{2 + step}.{combo['torch'].partition('.')[2]}"}
                for step in range(times) for combo in combos]
    folder.mkdir()
    (folder / "matrix.json").write_text(json.dumps({"combos": repeated}, indent=2))
    return folder
