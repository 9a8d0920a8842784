"""Writes an index of tiny wheels for this Python, and a list of them for a data folder:

    stand_in_index.py SERVER_FOLDER SERVER_URL DATA_FOLDER

An installed wheel leaves its own path in installed/<package>. Prints this Python's name.
"""

import json
import platform
import sys
import zipfile
from pathlib import Path
from urllib.parse import quote

PYTHON = "{}.{}".format(*sys.version_info)
CPYTHON = "cp" + PYTHON.replace(".", "")
TAG = f"{CPYTHON}-{CPYTHON}-linux_{platform.machine()}"
ELSEWHERE = "odd $HOME's (wheels)"

# Folder, package, version, dependency. The stand-in for PyPI has a torch that must never be taken.
WHEELS = [
    ("whl/cu124", "torch", "2.5.1", None),
    ("whl/cu126", "torch", "2.9.1+cu126", None),
    ("whl/cu126", "torch", "2.10.0+cu126", None),
    ("whl/cu128", "torch", "2.9.1+cu128", None),
    ("whl/cu128", "torch", "2.10.0+cu128", None),
    ("whl/cu128", "torchvision", "0.24.1+cu128", "torch==2.9.1"),
    ("whl/cu128", "torchvision", "0.25.0+cu128", "torch==2.10.0"),
    ("whl/rocm6.4", "torch", "2.9.1+rocm6.4", "triton-rocm"),
    ("whl/rocm6.4", "triton_rocm", "3.5.0", None),
    (ELSEWHERE, "flash_attn", "2.8.3+cu128torch2.9", "einops"),
    (ELSEWHERE, "flash_attn", "2.8.3+cu124torch2.5", "einops"),
    ("pypi", "einops", "0.8.0", None),
    ("pypi", "torch", "2.5.1", None),
    ("pypi", "torch", "2.9.1", None),
    ("pypi", "torchvision", "0.24.1", None),
]


def write_wheel(server: Path, path: str, package: str, version: str, needs: str | None) -> None:
    info = f"{package}-{version}.dist-info"
    files = {
        f"installed/{package}": path.removesuffix(".whl"),
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n"
                            + (f"Requires-Dist: {needs}\n" if needs else ""),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {TAG}\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(server / path, "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)


def main(server: Path, base: str, data: Path) -> None:
    listed = []
    for folder, package, version, needs in WHEELS:
        path = f"{folder}/{package}-{version}-{TAG}.whl"
        project = server / folder / package.replace("_", "-")
        project.mkdir(parents=True, exist_ok=True)
        write_wheel(server, path, package, version, needs)
        url = base + quote(path, safe="/$'()")
        with open(project / "index.html", "a", encoding="utf-8") as page:
            page.write(f'<a href="{url}">{Path(path).name}</a>\n')
        if folder != "pypi":
            listed.append(url + "\n")
    (data / "wheels.txt").write_text("".join(listed))
    print(json.dumps({"python": PYTHON, "platform": f"linux_{platform.machine()}", "tag": TAG}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
