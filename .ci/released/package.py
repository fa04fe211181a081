"""Makes the current folder a package in which the code of a release depends on other crates.

    package.py RELEASE CRATES

Both are folders of a workspace. Each library, program, test and benchmark in RELEASE becomes a
target of the package, as does `items.rs`, and they find the project's crates in CRATES.
It prints the arguments with which Cargo selects those crates.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any


def packages(workspace: Path) -> Json:
    command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    found = json.loads(subprocess.check_output(command, cwd=workspace))["packages"]
    # A crate that is never published, such as that of the Python package, is private.
    return [package for package in found if package["publish"] != []]


def table(header: str, **entries: Json) -> str:
    # JSON writes strings, truths and lists as TOML does.
    lines = (f"{key.replace('_', '-')} = {json.dumps(value)}" for key, value in entries.items())
    return "\n".join([header, *lines, ""])


def dependencies(released: list[Json], crates: list[Json]) -> list[str]:
    """The copy among `crates` of each released crate, and whatever else the release depended on."""
    folders = {package["name"]: str(Path(package["manifest_path"]).parent) for package in crates}
    entries = {}
    for package in released:
        if package["name"] not in folders:
            sys.exit(f"error: the released crate {package['name']} is gone")
        entries[package["name"]] = {"path": folders[package["name"]]}
        for other in package["dependencies"]:
            if other["source"]:
                entry = {"version": other["req"], "default_features": False, "features": []}
                entry = entries.setdefault(other["name"], entry)
                entry["default_features"] |= other["uses_default_features"]
                entry["features"] += other["features"]
    return [table(f"[dependencies.{name}]", **entry) for name, entry in entries.items()]


def targets(released: list[Json]) -> Iterator[str]:
    for package in released:
        uses_project = any("path" in other for other in package["dependencies"])
        for target in package["targets"]:
            kind = target["kind"][0]
            entry = {
                "name": f"{package['name']}-{kind}-{target['name']}",
                "path": target["src_path"],
            }
            if kind == "test":
                yield table("[[test]]", **entry)
            elif kind != "lib" or uses_project:
                yield table("[[example]]", **entry, crate_type=target["crate_types"])


def lock_file(release: Path, crates: Path) -> str:
    """The versions locked in `crates`, and the released ones of dependencies that it has dropped."""
    text = (crates / "Cargo.lock").read_text()
    for entry in (release / "Cargo.lock").read_text().split("[[package]]\n")[1:]:
        if entry.splitlines(keepends=True)[0] not in text:
            text += "\n[[package]]\n" + entry
    return text


release, crates = map(Path, sys.argv[1:])
released = packages(release)
manifest = [
    table("[package]", name="released", version="0.0.0", edition="2024"),
    table("[workspace]", exclude=[str(release)]),
    table("[lints.rust]", warnings="allow"),
    table("[[example]]", name="items", path="items.rs", crate_type=["lib"]),
    *targets(released),
    *dependencies(released, packages(crates)),
]
Path("Cargo.toml").write_text("\n".join(manifest))
Path("Cargo.lock").write_text(lock_file(release, crates))
print(*(f"--package={package['name']}" for package in released))
