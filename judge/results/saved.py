"""The JSON form of a run: writing it, and reading it back.

Each field of a record is stored under its own name. Users keep these files, so such a field is
never renamed or removed. A test lists them all.
"""

import json
import re
from dataclasses import asdict, fields
from functools import cache
from pathlib import Path
from typing import Any

lazy import msgspec

from judge.errors import JudgeError, shown
from judge.problem.submission import BY_FOLDER, Submission
from judge.problem.transaction import recover
from judge.results.expectation import Expectation
from judge.results.records import CaseResult, RunResult, SolutionResult

VERSION = 1
MAX_BYTES = 1 << 30
_NOT_STORED = ("waited_for_core", "has_other_fault")  # They only decide about a second run.


def to_json(run: RunResult) -> str:
    return inert_json({"version": VERSION, "ok": run.ok, **_stored(run)}, default=_stored) + "\n"


@cache
def stored_keys(record_type: type[Any]) -> list[str]:
    return [field.name for field in fields(record_type) if field.name not in _NOT_STORED]


def _stored(record: Any) -> dict[str, Any]:
    """One record. The encoder comes back for each record within it."""
    document = {key: getattr(record, key) for key in stored_keys(record.__class__)}
    if isinstance(record, SolutionResult):
        document |= _conclusions(record)
    elif isinstance(record, CaseResult) and record.hidden and record.sealed_digest:
        document["digest"] = ""
    return document


def _conclusions(result: SolutionResult) -> dict[str, Any]:
    """These follow from the rest. They are there for readers other than the judge."""
    document: dict[str, Any] = {
        "verdict": result.verdict,
        "expected": result.expectation.label,
        "ok": result.ok,
    }
    if result.scoring:
        document.update(score=result.score, max_score=result.max_score)
        document["subtasks"] = [
            {"name": task.name, "score": task.score, "max_score": task.max_score}
            for task in result.subtasks
        ]
    return document


def inert_json(value: object, **encoding: Any) -> str:
    """Safe inside a page's script element, and in a CI log, where `##[` is a command."""
    text = json.dumps(value, **encoding).replace("<", "\\u003c")
    return re.sub(r"##(?=\w*\[)", r"#\\u0023", text)


def from_json(data: bytes, name: str) -> RunResult:
    try:
        document = json.loads(data)
        version = document.get("version") if isinstance(document, dict) else None
        if version is None:
            raise ValueError("it has no version")
        if version != VERSION:
            raise JudgeError(
                f"{name}: this result has format version {str(version)[:20]}, and this judge "
                f"reads version {VERSION}. Upgrade judge-harness."
            )
        if isinstance(document.get("results"), list):
            for result in document["results"]:
                _fill_in(result)
        return msgspec.convert(document, RunResult)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise JudgeError(
            f"{name}: this is not a saved result ({error}). Make one with --json."
        ) from None


def _fill_in(result: Any) -> None:
    """A result that has only the documented fields still says what it expected and got."""
    if isinstance(result, dict) and "expectation" not in result:
        fitting = (known for known in BY_FOLDER.values() if known.label == result.get("expected"))
        result["expectation"] = asdict(Expectation.of(next(fitting, Submission())))
        if result.get("verdict") == "CE":
            result.setdefault("compile_error", "does not compile")


def read_result(path: Path) -> RunResult:
    recover(path.parent)
    if path.stat().st_size > MAX_BYTES:
        raise JudgeError(f"{shown(path)}: a saved result may hold at most 1 GiB. Split the run.")
    return from_json(path.read_bytes(), shown(path))
