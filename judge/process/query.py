"""Asking one of the user's own toolchains about itself."""

import os
from collections.abc import Sequence
lazy import subprocess

from judge.errors import JudgeError

_TIMEOUT_SECONDS = 60


def query(command: Sequence[str]) -> str:
    """What the command prints. It runs unconfined: version managers need the user's settings."""
    try:
        answer = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise JudgeError(f"{command[0]} did not answer in {_TIMEOUT_SECONDS} s") from None
    if answer.returncode:
        complaint = os.fsdecode(answer.stderr).strip().partition("\n")[0]
        raise JudgeError(f"{command[0]} does not work: {complaint}")
    return os.fsdecode(answer.stdout + answer.stderr)
