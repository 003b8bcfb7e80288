"""The example submissions of an ICPC package, and what each is held to."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.config_file import TABLE, TEXT, check_table
from judge.config_file import Rule as ValueRule
from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.loaders.icpc_files import programs_in, read_yaml
from judge.problem.submission import ANY, BY_FOLDER, Rule, Submission, matches

# The format has only four verdicts.
_MEANINGS = {"AC": ("AC",), "WA": ("WA", "OLE"), "TLE": ("TLE",), "RTE": ("RE", "MLE", "OLE")}
_CRASHES = _MEANINGS["RTE"]
_MODERN = {
    **{name: submission.rules[0] for name, submission in BY_FOLDER.items()},
    "accepted": Rule(("AC",), bounds_time_limit=True),
    "wrong_answer": Rule(("AC", "WA", "OLE"), ("WA", "OLE"), bounds_time_limit=True),
    "run_time_error": Rule(("AC", *_CRASHES), _CRASHES, bounds_time_limit=True),
}
_LEGACY = {
    **_MODERN,
    "wrong_answer": Rule(("AC", "WA", "OLE"), ("WA", "OLE")),
    "time_limit_exceeded": Rule(("AC", "WA", "TLE", "MLE"), ("TLE", "MLE")),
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


def read_submissions(root: Path, *, is_legacy: bool) -> dict[Path, Submission]:
    folder = root / "submissions"
    where = shown(folder / "submissions.yaml")
    declared = {} if is_legacy else read_yaml(folder / "submissions.yaml")
    check_table(declared, dict.fromkeys(declared, TABLE), where)
    submissions = {}
    for entry in programs_in(folder):
        for path in programs_in(entry) if entry.is_dir() else [entry]:
            name = str(path.relative_to(folder))
            tables = {
                pattern: table for pattern, table in declared.items() if matches(pattern, name)
            }
            try:
                submission = _submission(path, name, tables, where, is_legacy=is_legacy)
            except JudgeError as error:
                submission = Submission(fault=str(error))
            language = _last_value(tables, "language")
            submissions[path] = replace(
                submission,
                language=_LANGUAGE_CODES.get(language or "", language),
                entry_point=_last_value(tables, "entrypoint"),
            )
    return submissions


def _last_value(tables: Mapping[str, Mapping[str, Any]], key: str) -> str | None:
    values = [str(table[key]) for table in tables.values() if key in table]
    return values[-1] if values else None


def _submission(
    path: Path, name: str, tables: Mapping[str, Mapping[str, Any]], where: str, *, is_legacy: bool
) -> Submission:
    folder = name.partition("/")[0]
    if folder == "partially_accepted":
        raise JudgeError(f"{shown(path)}: not judged, because scores are not supported.")
    default = (_LEGACY if is_legacy else _MODERN).get(folder)
    rules = {folder: default} if default else {}
    for pattern, table in tables.items():
        groups = {
            key: value
            for key, value in table.items()
            if key not in _SCHEMA and isinstance(value, dict)
        }
        own = {key: value for key, value in table.items() if key not in groups}
        # Naming a default folder changes its rule. Any other pattern adds one.
        if pattern in rules or own.keys() - {"authors", "model_solution", "language", "entrypoint"}:
            rules[pattern] = _rule(rules.get(pattern, Rule()), own, f"{where}: {pattern}")
        for group, values in groups.items():
            rules[f"{pattern}:{group}"] = _rule(
                Rule(cases=str(group)), values, f"{where}: {pattern}"
            )
    if not rules:
        remark = f"The folder '{folder}' names no verdict, so AC is expected."
        return Submission(remark=remark + did_you_mean(folder, BY_FOLDER))
    label = BY_FOLDER[folder].label if default else folder
    return Submission(label, tuple(rules.values()))


def _rule(base: Rule, table: Mapping[str, Any], where: str) -> Rule:
    check_table(table, _SCHEMA, where)
    changes: dict[str, Any] = {
        key: tuple(dict.fromkeys(verdict for word in table[key] for verdict in _MEANINGS[word]))
        for key in ("permitted", "required")
        if key in table
    }
    rule = replace(base, message=table.get("message", ""), **changes)
    use = table.get("use_for_time_limit", True)
    return replace(rule, bounds_time_limit=use == "lower" or (use and "TLE" not in rule.permitted))
