"""Telling a user when confinement, and not the algorithm, is why a program failed."""

import os
import re

from judge.errors import shown
from judge.language.prepare import Prepared
from judge.language.source import Source, read_source
from judge.process.policy import lineage
from judge.process.program import Access

_DENIED = r"Permission denied|Operation not permitted|EACCES|EPERM|AccessDenied"
_NOT_FOUND = r"FileNotFound|ENOENT|NoSuchFile"
_ALLOW = (
    "Use --allow PATH to let it read more; cases and the reference stay closed. "
    "Anything else, such as writing elsewhere or the network, needs --no-sandbox."
)
_HELPER = "If it is a helper and no solution, list it under `exclude` in judge.toml."


def denial_hint(stderr: str, refused: tuple[str, ...] = ()) -> str:
    if refused:
        return f"Confinement keeps {shown(refused[0])} from it. {_ALLOW}"
    return f"Confinement denied it something. {_ALLOW}" if re.search(_DENIED, stderr) else ""


def failure_hint(stderr: str, solution: Prepared) -> str:
    source, access = solution.source, solution.program.access
    if access is not None:
        named = tuple(path for path in solution.closure.refused if os.path.basename(path) in stderr)
        if hint := denial_hint(stderr, named or _unreadable_literals(source, access)):
            return f"{hint} {_HELPER}" if named else hint
        missing = re.search(r"No module named '(\w+)", stderr)
        beside = missing and os.path.join(os.path.dirname(source.main), missing[1])
        if beside and (os.path.isdir(beside) or os.path.isfile(beside + ".py")):
            return denial_hint("", (beside,))
    if re.search(_NOT_FOUND, stderr):
        return "It runs in an empty scratch folder, with the case on standard input."
    return ""


def _unreadable_literals(source: Source, access: Access) -> tuple[str, ...]:
    """Files that the source names but may not read. A failed `ifstream` prints nothing."""
    if not source.language.extensions:
        return ()
    paths = map(os.path.realpath, re.findall(r"[\"'](/[\w./-]+)[\"']", read_source(source.main)))
    return tuple(
        path
        for path in paths
        if os.path.isfile(path)
        and not path.startswith(("/dev/", "/proc/"))
        and set(lineage(path)).isdisjoint(access.readable)
    )
