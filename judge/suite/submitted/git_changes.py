"""Reading what a ref adds, changes or deletes. Only git's plumbing is used, which runs no hook."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from judge.errors import JudgeError, shown

MAX_MIB = 256
_DELETED, _PLAIN, _EXECUTABLE = "000000", "100644", "100755"


@dataclass(frozen=True)
class ChangedFile:
    path: str  # From the project's root, as git has it. It may be anything at all.
    mode: str
    blob: str

    @property
    def is_deleted(self) -> bool:
        return self.mode == _DELETED

    @property
    def is_executable(self) -> bool:
        return self.mode == _EXECUTABLE

    @property
    def is_regular(self) -> bool:
        """Neither a link nor a submodule."""
        return self.mode in (_PLAIN, _EXECUTABLE)


def changed_files(ref: str, project: Path) -> list[ChangedFile]:
    """Since the ref parted from HEAD, so what the working tree's branch did since is left out."""
    if ref.startswith("-"):
        raise JudgeError(f"--submitted takes a branch or a commit, and '{ref}' is an option.")
    _git(
        project,
        ["rev-parse", "--git-dir"],
        f"{shown(project)}: git finds no repository here. Run --submitted in a clone.",
    )
    found = _git(
        project,
        ["rev-parse", "--quiet", "--verify", f"{ref}^{{commit}}"],
        f"git knows no commit '{ref}'. Check the name, or fetch it first.",
    )
    commit = found.decode().strip()
    base = _git(
        project,
        ["merge-base", "HEAD", commit],
        f"'{ref}' shares no history with HEAD. In a shallow clone, run `git fetch --unshallow`.",
    )
    how = ["-r", "-z", "--no-renames", "--relative", "--ignore-submodules=none"]
    listing = _git(
        project,
        ["diff-tree", *how, base.decode().strip(), commit],
        f"git cannot list what '{ref}' changes. Fetch it again.",
    )
    fields = os.fsdecode(listing).split("\0")[:-1]
    changes = []
    for facts, path in zip(fields[::2], fields[1::2], strict=True):
        _, mode, _, blob, _ = facts.split()
        changes.append(ChangedFile(path, mode, blob))
    return changes


def contents(files: Sequence[ChangedFile], project: Path) -> list[bytes]:
    wanted = "".join(f"{file.blob}\n" for file in files).encode()
    failure = "git cannot read the submitted files. Fetch them again."
    sizes = _git(project, ["cat-file", "--batch-check=%(objectsize)"], failure, wanted).split()
    if not all(size.isdigit() for size in sizes):
        raise JudgeError(failure)
    if sum(map(int, sizes)) > MAX_MIB << 20:
        raise JudgeError(f"a submission may hold at most {MAX_MIB} MiB. Remove its large files.")
    stream = BytesIO(_git(project, ["cat-file", "--batch"], failure, wanted))
    texts = []
    for size in sizes:
        stream.readline()
        texts.append(stream.read(int(size)))
        stream.readline()
    return texts


def _git(project: Path, words: list[str], failure: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *words], cwd=project, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise JudgeError("--submitted needs git, which is not on PATH. Install it.") from None
    if done.returncode:
        raise JudgeError(f"{failure}\n{done.stderr.decode(errors='replace')}".strip())
    return done.stdout
