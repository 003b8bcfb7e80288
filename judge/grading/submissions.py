"""The example submissions of an ICPC package, and what each is held to."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.config_file import TABLE, TEXT, check_table
from judge.config_file import Rule as ValueRule
from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.loaders.icpc import Package, programs_in
from judge.results.expectation import (
    AC,
    ACCEPTED,
    ANY,
    BY_FOLDER,
    MLE,
    OLE,
    RE,
    TLE,
    WA,
    Expectation,
    Rule,
    matches,
)

# The format has only four verdicts.
_MEANINGS = {"AC": (AC,), "WA": (WA, OLE), "TLE": (TLE,), "RTE": (RE, MLE, OLE)}
_CRASHES = _MEANINGS["RTE"]
_MODERN = {
    **{name: expectation.rules[0] for name, expectation in BY_FOLDER.items()},
    "accepted": Rule((AC,), bounds_time_limit=True),
    "wrong_answer": Rule((AC, WA, OLE), (WA, OLE), bounds_time_limit=True),
    "run_time_error": Rule((AC, *_CRASHES), _CRASHES, bounds_time_limit=True),
}
_LEGACY = {
    **_MODERN,
    "wrong_answer": Rule((AC, WA, OLE), (WA, OLE)),
    "time_limit_exceeded": Rule((AC, WA, TLE, MLE), (TLE, MLE)),
    "run_time_error": Rule(ANY, _CRASHES),
}
_VERDICTS: ValueRule = (
    "a list from AC, WA, TLE and RTE",
    lambda value: isinstance(value, list) and all(word in list(_MEANINGS) for word in value),
)
_ANYTHING: ValueRule = "", lambda value: True
_SCHEMA = {
    **dict.fromkeys(("permitted", "required"), _VERDICTS),
    **dict.fromkeys(("message", "language", "entrypoint"), TEXT),
    **dict.fromkeys(("authors", "model_solution", "score", "use_for_time_limit"), _ANYTHING),
}
_LANGUAGE_CODES = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp", "cgmp": "c"}


def submissions_of(package: Package) -> list[Path]:
    entries = programs_in(package.root / "submissions")
    return [
        path for entry in entries for path in (programs_in(entry) if entry.is_dir() else [entry])
    ]


def _name(package: Package, submission: Path) -> str:
    folder = package.root / "submissions"
    return str(submission.relative_to(folder)) if folder in submission.parents else ""


def _tables(package: Package, submission: Path) -> dict[str, Mapping[str, Any]]:
    rules = package.submission_rules
    check_table(rules, dict.fromkeys(rules, TABLE), _where(package))
    name = _name(package, submission)
    return {pattern: table for pattern, table in rules.items() if name and matches(pattern, name)}


def _where(package: Package) -> str:
    return shown(package.root / "submissions/submissions.yaml")


def declared(package: Package, submission: Path, key: str) -> str | None:
    """The `language` or `entrypoint` that submissions.yaml gives."""
    values = [str(table[key]) for table in _tables(package, submission).values() if key in table]
    return _LANGUAGE_CODES.get(values[-1], values[-1]) if values else None


def expectation_in(package: Package, submission: Path) -> Expectation:
    folder = _name(package, submission).partition("/")[0]
    if folder == "partially_accepted":
        raise JudgeError(f"{shown(submission)}: not judged, because scores are not supported.")
    default = (_LEGACY if package.is_legacy else _MODERN).get(folder)
    rules = {folder: default} if default else {}
    for pattern, table in _tables(package, submission).items():
        where = f"{_where(package)}: {pattern}"
        groups = {
            key: value
            for key, value in table.items()
            if key not in _SCHEMA and isinstance(value, dict)
        }
        own = {key: value for key, value in table.items() if key not in groups}
        # Naming a default folder changes its rule. Any other pattern adds one.
        if pattern in rules or own.keys() - {"authors", "model_solution", "language", "entrypoint"}:
            rules[pattern] = _rule(rules.get(pattern, Rule()), own, where)
        for group, values in groups.items():
            rules[f"{pattern}:{group}"] = _rule(Rule(cases=str(group)), values, where)
    if not rules:
        remark = f"The folder '{folder}' names no verdict, so AC is expected."
        return replace(ACCEPTED, remark=remark + did_you_mean(folder, BY_FOLDER) if folder else "")
    label = BY_FOLDER[folder].label if default else folder
    return Expectation(label, tuple(rules.values()))


def _rule(base: Rule, table: Mapping[str, Any], where: str) -> Rule:
    check_table(table, _SCHEMA, where)
    changes: dict[str, Any] = {
        key: tuple(dict.fromkeys(verdict for word in table[key] for verdict in _MEANINGS[word]))
        for key in ("permitted", "required")
        if key in table
    }
    rule = replace(base, message=table.get("message", ""), **changes)
    use = table.get("use_for_time_limit", True)
    return replace(rule, bounds_time_limit=use == "lower" or (use and TLE not in rule.permitted))
