"""The JSON form of a run: writing it, and reading it back."""

import json
import re
from pathlib import Path
from typing import Any

from judge.errors import JudgeError, shown
from judge.problem.submission import BY_FOLDER, Submission
from judge.problem.transaction import recover
from judge.results.expectation import Expectation
from judge.results.records import RunResult
from judge.results.schema import EXPECTATION, RUN, VERSION, rename_to_attributes, stored

MAX_BYTES = 1 << 30


def to_json(run: RunResult) -> str:
    document = {"version": VERSION, "ok": run.ok, **stored(run, RUN)}
    for result, fields in zip(run.results, document["results"], strict=True):
        # These follow from the rest. They are there for readers other than the judge.
        fields.update(verdict=result.verdict, expected=result.expectation.label, ok=result.ok)
        if result.scoring:
            fields.update(score=result.score, max_score=result.max_score)
            fields["subtasks"] = [
                {"name": task.name, "score": task.score, "max_score": task.max_score}
                for task in result.subtasks
            ]
        for case in fields["cases"]:
            if case["hidden"] and case["sealed_digest"]:
                case["digest"] = ""
    return inert_json(document) + "\n"


def inert_json(value: object, separators: tuple[str, str] | None = None) -> str:
    """Safe inside a page's script element, and in a CI log, where `##[` is a command."""
    text = json.dumps(value, separators=separators).replace("<", "\\u003c")
    return re.sub(r"##(?=\w*\[)", r"#\\u0023", text)


def from_json(data: bytes, name: str) -> RunResult:
    import msgspec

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
        rename_to_attributes(document, RUN)
        return msgspec.convert(document, RunResult)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise JudgeError(
            f"{name}: this is not a saved result ({error}). Make one with --json."
        ) from None


def _fill_in(result: Any) -> None:
    """A result that has only the documented fields still says what it expected and got."""
    if isinstance(result, dict) and "expectation" not in result:
        fitting = (known for known in BY_FOLDER.values() if known.label == result.get("expected"))
        result["expectation"] = stored(Expectation.of(next(fitting, Submission())), EXPECTATION)
        if result.get("verdict") == "CE":
            result.setdefault("compile_error", "does not compile")


def read_result(path: Path) -> RunResult:
    recover(path.parent)
    if path.stat().st_size > MAX_BYTES:
        raise JudgeError(f"{shown(path)}: a saved result may hold at most 1 GiB. Split the run.")
    return from_json(path.read_bytes(), shown(path))
