"""Telling a user when confinement, and not the algorithm, is why a program failed."""

import os
import re

from judge.errors import pasteable, shown
from judge.language.prepare import Prepared
from judge.language.source import Source, read_source
from judge.process.policy import Policy, lineage

_DENIED = r"Permission denied|Operation not permitted|EACCES|EPERM|AccessDenied"
_NOT_FOUND = r"FileNotFound|ENOENT|NoSuchFile"
_MISSING_MODULE = r"No module named '(\w+)|Cannot find module '[^']*?([\w-]+)(?:\.\w+)?'"
# An absolute path: in quotes, where it may hold spaces, or bare.
_PATH = r"""['"`](/[^'"`\n\0]+)['"`]|(?<![\w.])(/[^\s:'"`\0]+)"""
_UNCONFINED = "If you trust the program, pass --no-sandbox."
_SOCKETS = f"Confinement lets it open no socket, not even for a Manager. {_UNCONFINED}"
_NO_WRITING = "This problem lets it write no file, unless `allow_file_writing` is set to true."
_UNKNOWN = (
    "Confinement denied it something. Use --allow PATH to let it read more; cases and the "
    "reference stay closed. Anything else, such as writing elsewhere, needs --no-sandbox."
)


def denial_hint(message: str, source: Source, policy: Policy) -> str:
    """For what a compiler or a program printed. Empty if that shows no denial."""
    if not (policy.enforced and re.search(_DENIED, message)):
        return ""
    if path := _denied_path(message):
        return about_path(path, source, policy)
    return _SOCKETS if re.search(r"(?i)socket|connect|listen", message) else _UNKNOWN


def _denied_path(message: str) -> str:
    lines = [line for line in message.splitlines() if re.search(_DENIED, line)]
    # A compiler names the file that it was reading before the one that it could not.
    paths = ["".join(groups) for groups in re.findall(_PATH, lines[-1])]
    return os.path.realpath(paths[-1]) if paths else ""


def failure_hint(stderr: str, solution: Prepared) -> str:
    source, policy = solution.source, solution.policy
    if policy.enforced:
        unreadable = _unreadable_literals(solution)
        missing = re.search(_MISSING_MODULE, stderr)
        for path in solution.closure.refused:
            names = path.removesuffix("/__init__.py").rpartition("/")[2].split(".")
            if missing and "".join(missing.groups("")) in names:
                return about_path(path, source, policy)
        denial = denial_hint(stderr, source, policy)
        may_write = solution.program.access is None or solution.program.access.may_write
        if denial not in ("", _SOCKETS) and not (may_write or os.path.exists(_denied_path(stderr))):
            return _NO_WRITING
        if denial and denial != _UNKNOWN:
            return denial
        if unreadable:
            return about_path(unreadable[0], source, policy)
        if denial:
            return denial
        if missing and _picks_modules_itself(source):
            return (
                "Confinement lets it import from the project, but not from other solutions under "
                "`verify`. For a module outside the project, use --allow FOLDER."
            )
    if re.search(_NOT_FOUND, stderr):
        return "It runs in an empty scratch folder, with the case on standard input."
    return ""


def _picks_modules_itself(source: Source) -> bool:
    text = read_source(source.main) if source.language.extensions else ""
    return bool(re.search(r"sys\.path|__import__|importlib", text))


def about_path(path: str, source: Source, policy: Policy) -> str:
    if policy.is_secret(path, source.place):
        hint = f"Confinement keeps {shown(path)} from it, as it does all cases, helpers and rivals."
        if os.path.splitext(path)[1] in source.language.extensions:
            hint += (
                " If it is a library and no solution, list it under `exclude` in judge.toml, "
                "or the folder of that library."
            )
        return hint
    if not os.path.exists(path) or path == source.main:
        return (
            f"Confinement keeps it from writing {shown(path)}. "
            f"It may write in its working directory. {_UNCONFINED}"
        )
    return (
        f"Confinement keeps {shown(path)} from it. To let it read that, pass "
        f"--allow {pasteable(shown(path))}, or list it under `allow` in judge.toml. "
        "Writing there needs --no-sandbox."
    )


def _unreadable_literals(solution: Prepared) -> list[str]:
    """Files that the source names but may not read. A failed `ifstream` prints nothing."""
    source, access = solution.source, solution.program.access
    if not (access and source.language.extensions):
        return []
    paths = map(os.path.realpath, re.findall(r"[\"'](/[\w./-]+)[\"']", read_source(source.main)))
    return [
        path
        for path in paths
        if os.path.isfile(path)
        and not path.startswith(("/dev/", "/proc/"))
        and set(lineage(path)).isdisjoint(access.readable)
    ]
