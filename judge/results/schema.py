"""The keys of a saved result. Users keep these files, so a key is never renamed or removed.

Each table maps a stored key to the attribute that holds its value, and for a nested record to
that record's table too. To rename an attribute, change the right side only.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

VERSION = 1


@dataclass(frozen=True)
class Nested:
    """An attribute that holds a record, several records, or None."""

    attribute: str
    keys: "Keys"


Keys = Mapping[str, str | Nested]

_EXCERPT: Keys = {
    "line": "line",
    "column": "column",
    "before": "before",
    "differing": "differing",
    "after": "after",
}
_PICTURE: Keys = {
    "height": "height",
    "width": "width",
    "top": "top",
    "left": "left",
    "rows": "rows",
    "wall": "wall",
    "special": "special",
    "expected": "expected",
    "got": "got",
}
_DETAIL: Keys = {
    "expected": Nested("expected", _EXCERPT),
    "got": Nested("got", _EXCERPT),
    "picture": Nested("picture", _PICTURE),
    "input": "input",
    "answer": "answer",
    "output": "output",
    "stderr": "stderr",
    "dialogue": "dialogue",
    "hint": "hint",
    "abridged": "abridged",
}
_CASE: Keys = {
    "name": "name",
    "verdict": "verdict",
    "cpu_ms": "cpu_ms",
    "wall_ms": "wall_ms",
    "memory_kib": "memory_kib",
    "message": "message",
    "signal": "signal",
    "flaky": "flaky",
    "unjudged": "unjudged",
    "secret": "secret",
    "hidden": "hidden",
    "holds": "holds",
    "index": "index",
    "digest": "digest",
    "sealed_digest": "sealed_digest",
    "detail": Nested("detail", _DETAIL),
    "share": "share",
    "points": "points",
}
_GROUP: dict[str, str | Nested] = {
    "name": "name",
    "points": "points",
    "combination": "combination",
    "cases": "cases",
    "case_points": "case_points",
    "failure_points": "failure_points",
    "needs": "needs",
    "must_pass": "must_pass",
    "stops_at_failure": "stops_at_failure",
    "lower_is_better": "lower_is_better",
}
_GROUP["groups"] = Nested("groups", _GROUP)
_RULE: Keys = {
    "permitted": "permitted",
    "required": "required",
    "message": "message",
    "cases": "cases",
    "bounds_time_limit": "bounds_time_limit",
}
_SCORE_RULE: Keys = {"group": "group", "low": "low", "high": "high", "excluded": "excluded"}
EXPECTATION: Keys = {
    "label": "label",
    "rules": Nested("rules", _RULE),
    "remark": "remark",
    "score_rules": Nested("score_rules", _SCORE_RULE),
}
_SOLUTION: Keys = {
    "solution": "solution",
    "problem": "problem",
    "cases": Nested("cases", _CASE),
    "case_count": "case_count",
    "cases_folder": "cases_folder",
    "language": "language",
    "author": "author",
    "time_limit": "time_limit",
    "memory_limit": "memory_limit",
    "tolerance": "tolerance",
    "expectation": Nested("expectation", EXPECTATION),
    "compile_error": "compile_error",
    "compile_hint": "compile_hint",
    "warnings": "warnings",
    "identity": "identity",
    "stops_at_tle": "stops_at_tle",
    "excused": "excused",
    "rerun": "rerun",
    "scoring": Nested("scoring", _GROUP),
    "baseline_score": "baseline_score",
    "main_file": "main_file",
    "strengthen": "strengthen",
    "fingerprint": "fingerprint",
    "reported_files": "reported_files",
    "reused": "reused",
    "index": "index",
}
_CHANGE: Keys = {"kind": "kind", "solution": "solution", "case": "case", "note": "note"}
RUN: Keys = {
    "results": Nested("results", _SOLUTION),
    "errors": "errors",
    "shard": "shard",
    "work": "work",
    "changes": Nested("changes", _CHANGE),
    "incomplete": "incomplete",
}


def stored(record: object, keys: Keys) -> Any:
    """A record, or a tuple of records, under the stored keys."""
    if record is None:
        return None
    if isinstance(record, tuple):
        return [stored(item, keys) for item in record]
    document = {}
    for key, field in keys.items():
        if isinstance(field, Nested):
            document[key] = stored(getattr(record, field.attribute), field.keys)
        else:
            document[key] = getattr(record, field)
    return document


def by_attribute(document: Any, keys: Keys) -> Any:
    """The way back. What has the wrong shape is passed on, for the caller's check to name."""
    if isinstance(document, list):
        return [by_attribute(item, keys) for item in document]
    if not isinstance(document, dict):
        return document
    values = {}
    for key in keys.keys() & document.keys():
        field = keys[key]
        if isinstance(field, Nested):
            values[field.attribute] = by_attribute(document[key], field.keys)
        else:
            values[field] = document[key]
    return values
