#!/usr/bin/env python3
"""Write the C table of built-in files: embed.py OUTPUT DEPFILE ROOT FOLDER..."""

import sys
from pathlib import Path


def c_string(data: bytes) -> str:
    """A C string literal, split at the data's own line ends."""
    def escape(byte: int) -> str:
        plain = 32 <= byte < 127 and chr(byte) not in '"\\?'
        return chr(byte) if plain else f"\\{byte:03o}"

    lines = data.splitlines(keepends=True) or [b""]
    return "\n".join('"' + "".join(map(escape, line)) + '"' for line in lines)


def make_word(path: Path) -> str:
    return str(path).replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$")


def main(output: Path, depfile: Path, root: Path, folders: list[Path]) -> None:
    found = [path for folder in folders for path in folder.rglob("*")]
    files = sorted((path.relative_to(root).as_posix().encode(), path.read_bytes())
                   for path in found if path.is_file() and not path.name.endswith(("~", ".swp")))
    rows = "".join(f"{{{c_string(name)},\n{c_string(data)}, {len(data)}}},\n"
                   for name, data in files)
    output.write_text('#include "base/builtin.h"\n'
                      f"const BuiltinFile builtin_files[] = {{\n{rows}}};\n"
                      f"const size_t builtin_file_count = {len(files)};\n")
    # Folders are listed too, so that adding or removing a file runs this again.
    watched = [path for path in folders + found if path.exists()]
    depfile.write_text(f"{make_word(output)}: {' '.join(map(make_word, watched))}\n")


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[1:]]
    main(paths[0], paths[1], paths[2], [paths[2] / folder for folder in paths[3:]])
