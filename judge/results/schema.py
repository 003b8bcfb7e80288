"""The keys of a saved result. Users keep these files, so a key is never renamed or removed.

Each table maps a stored key to the attribute that holds its value, and for a nested record to
that record's table too. To rename an attribute, change the right side only.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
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
    "excused": "excused",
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
    "is_wrapper": "is_wrapper",
    "score_range": "score_range",
    "prerequisites": "prerequisites",
}
_GROUP["groups"] = Nested("groups", _GROUP)
_GROUP["gate"] = Nested("gate", _GROUP)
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
    "absolute_tolerance": "absolute_tolerance",
    "relative_tolerance": "relative_tolerance",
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
_UNJUDGED: Keys = {"author": "author", "problem": "problem", "error": "error"}
RUN: Keys = {
    "results": Nested("results", _SOLUTION),
    "errors": "errors",
    "shard": "shard",
    "work": "work",
    "changes": Nested("changes", _CHANGE),
    "incomplete": "incomplete",
    "unjudged": Nested("unjudged", _UNJUDGED),
}


def stored(value: Any, keys: Keys) -> Any:
    """A record, or a tuple of records, under the stored keys."""
    if value is None:
        return None
    if not isinstance(value, tuple):
        return stored((value,), keys)[0]
    values_of = attrgetter(*map(_attribute, keys.values()))
    documents = [dict(zip(keys, values_of(record), strict=True)) for record in value]
    for key, field in keys.items():
        if isinstance(field, Nested):
            for document in documents:
                if document[key] is not None:
                    document[key] = stored(document[key], field.keys)
    return documents


def rename_to_attributes(value: Any, keys: Keys) -> None:
    """The way back, in place. What has the wrong shape is left for the caller's check to name."""
    items = value if isinstance(value, list) else [value]
    documents = [item for item in items if isinstance(item, dict)]
    for key, field in keys.items():
        if isinstance(field, Nested):
            for document in documents:
                if document.get(key):
                    rename_to_attributes(document[key], field.keys)
        if _attribute(field) != key:
            for document in documents:
                if key in document:
                    document[_attribute(field)] = document.pop(key)


def _attribute(field: str | Nested) -> str:
    return field.attribute if isinstance(field, Nested) else field
