"""What a confined Cargo gets of the user's configuration: where crates are, and how to compile."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from msgspec import toml

from judge.language import cache
from judge.language.build import digest
from judge.language.hooks.cargo_manifests import MANIFEST, Table, read_table, table_at
from judge.language.mirror import MIRROR, mirrored
from judge.process.policy import Policy, lineage

_CHECKSUMS = ".cargo-checksum.json"  # `cargo vendor` leaves this in each crate.
_WRAPPER = "rustc-in-place"
# Has rustc speak of the originals: in messages, in panics, and in env!("CARGO_MANIFEST_DIR").
_WRAPPER_SCRIPT = f"""#!/bin/sh
copy=$HOME/{MIRROR}
CARGO_MANIFEST_DIR=${{CARGO_MANIFEST_DIR#"$copy"}}
CARGO_MANIFEST_PATH=${{CARGO_MANIFEST_PATH#"$copy"}}
case $PWD in
"$copy"/*) exec "$@" --remap-path-prefix "=${{PWD#"$copy"}}" --remap-path-prefix "$copy=/" ;;
*) exec "$@" ;;
esac
"""


@dataclass(frozen=True, eq=False)
class CargoSettings:
    environment: dict[str, str]
    readable: list[str]  # The stand-in for ~/.cargo, and the downloads.
    vendored: list[str]  # The folder of each such crate.
    files: dict[str, bytes]  # What is passed on of the project's configuration files.
    origins: tuple[str, ...]  # The files that all this comes from, and those of vendored crates.


def configuration_paths(package: str, policy: Policy) -> list[str]:
    """Where the project may keep Cargo's configuration, the nearest first."""
    folders = [folder for folder in lineage(package) if _is_within_reach(folder, policy)]
    paths = [f"{folder}/.cargo/{name}" for folder in folders for name in ("config", "config.toml")]
    return [path for path in paths if os.path.dirname(path) != _real_home()]


def cargo_settings(package: str, policy: Policy, reader: str) -> CargoSettings:
    personal = _passed_on(f"{_real_home()}/config.toml")
    shared = {key: personal[key] for key in ("source", "registries")}
    own = {
        path: _passed_on(path)
        for path in configuration_paths(package, policy)
        if os.path.isfile(path) and os.path.realpath(path) == path
    }
    # A submission may bring its own configuration, which must not open the rest of the machine.
    of_project = [crate for table in own.values() for crate in _vendored_crates(table["source"])]
    of_project = [crate for crate in of_project if _is_within_reach(crate, policy)]
    vendored = [
        crate
        for crate in (*_vendored_crates(shared["source"]), *of_project)
        if not policy.is_secret(crate, reader) and crate not in lineage(reader)
    ]
    vendored_files = [str(path) for crate in vendored for path in Path(crate).rglob("*")]
    downloads = {name: os.path.realpath(f"{_real_home()}/{name}") for name in ("registry", "git")}
    home = _home_without_credentials(shared, downloads)
    return CargoSettings(
        {"CARGO_HOME": home, "CARGO_TARGET_DIR": "target", "RUSTC_WRAPPER": f"{home}/{_WRAPPER}"},
        [home, *filter(os.path.isdir, downloads.values())],
        vendored,
        {mirrored(path): toml.encode(table) for path, table in own.items()},
        (*own, *filter(os.path.isfile, vendored_files)),
    )


def _is_within_reach(path: str, policy: Policy) -> bool:
    tops = {policy.project, policy.reach, policy.library_reach, *policy.allowed}
    return not tops.isdisjoint(lineage(path))


def _real_home() -> str:
    return os.path.realpath(os.environ.get("CARGO_HOME") or os.path.expanduser("~/.cargo"))


def _passed_on(path: str) -> Table:
    """The rest, such as [env] and a registry's token, may be secret."""
    table = read_table(path)
    sources = {name: table_at(table, "source", name) for name in table_at(table, "source")}
    for source in sources.values():
        if isinstance(source.get("directory"), str):
            source["directory"] = os.path.normpath(Path(path).parent.parent / source["directory"])
    flags = table_at(table, "build").get("rustflags", [])
    indexes = {
        name: table_at(table, "registries", name).get("index")
        for name in table_at(table, "registries")
    }
    return {
        "source": sources,
        "registries": {name: {"index": index} for name, index in indexes.items() if index},
        "profile": table_at(table, "profile"),
        "build": {"rustflags": flags.split() if isinstance(flags, str) else flags},
    }


def _vendored_crates(sources: Table) -> list[str]:
    folders = (source.get("directory") for source in sources.values())
    marks = [
        mark
        for folder in folders
        if isinstance(folder, str)
        for mark in Path(folder).glob(f"*/{_CHECKSUMS}")
    ]
    return sorted(
        os.path.realpath(mark.parent) for mark in marks if mark.with_name(MANIFEST).is_file()
    )


def _home_without_credentials(configuration: Table, downloads: dict[str, str]) -> str:
    name = "cargo-home-" + digest((downloads, configuration, _WRAPPER_SCRIPT))
    entry = cache.find_entry(name)
    if not entry:
        with tempfile.TemporaryDirectory() as draft:
            Path(draft, "config.toml").write_bytes(toml.encode(configuration))
            Path(draft, _WRAPPER).write_text(_WRAPPER_SCRIPT)
            for link, target in downloads.items():
                os.symlink(target, f"{draft}/{link}")
            entry = cache.store_entry(name, draft)
    return entry.folder
