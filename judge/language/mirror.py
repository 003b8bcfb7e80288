"""A copy of what a build may read, for a tool that lists folders or writes beside its sources.

Each file lies at its whole path beneath one folder of the scratch folder, so that every relative
path between the files still holds: /home/ann/abc/src/main.rs is at tree/home/ann/abc/src/main.rs.
"""

from judge.language.source import Closure

MIRROR = "tree"


def mirrored(path: str) -> str:
    return MIRROR + path


def mirrored_files(closure: Closure) -> dict[str, bytes | str]:
    """The originals, by their names in the scratch folder. A link becomes a copy."""
    originals = {path: path for path in closure.readable} | dict(closure.links)
    return {mirrored(path): original for path, original in originals.items()}
