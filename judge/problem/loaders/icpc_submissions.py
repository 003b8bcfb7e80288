"""The example submissions of an ICPC package, and what each is held to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge.config_file import TABLE, TEXT, ValueRule, check_table, is_number
from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.loaders.icpc_config import Config
from judge.problem.loaders.icpc_files import programs_in, read_yaml, unchecked
from judge.problem.model import Case
from judge.problem.scoring import Group
from judge.problem.submission import ANY, BY_FOLDER, ScoreRule, Submission, VerdictRule, matches

# The format has only four verdicts.
_MEANINGS = {"AC": ("AC",), "WA": ("WA", "OLE"), "TLE": ("TLE",), "RTE": ("RE", "MLE", "OLE")}
_CRASHES = _MEANINGS["RTE"]
_MODERN = {
    **{name: submission.rules[0] for name, submission in BY_FOLDER.items()},
    "accepted": VerdictRule(("AC",), bounds_time_limit=True),
    "wrong_answer": VerdictRule(("AC", "WA", "OLE"), ("WA", "OLE"), bounds_time_limit=True),
    "time_limit_exceeded": VerdictRule(("AC", "TLE"), ("TLE",)),
    "run_time_error": VerdictRule(("AC", *_CRASHES), _CRASHES, bounds_time_limit=True),
}
_LEGACY = {
    **_MODERN,
    "wrong_answer": VerdictRule(("AC", "WA", "OLE"), ("WA", "OLE")),
    "time_limit_exceeded": VerdictRule(("AC", "WA", "TLE"), ("TLE",)),
    "run_time_error": VerdictRule(ANY, _CRASHES),
}
_PARTIAL = "partially_accepted"
_VERDICTS: ValueRule = (
    "a list from AC, WA, TLE and RTE",
    lambda value: isinstance(value, list) and all(word in list(_MEANINGS) for word in value),
)
_DESCRIPTIONS = ("authors", "model_solution", "language", "entrypoint")


def _is_score(value: object) -> bool:
    is_range = isinstance(value, list) and len(value) == 2 and all(map(is_number, value))
    return is_range or is_number(value)


_SCHEMA: dict[str, ValueRule] = {
    **dict.fromkeys(("permitted", "required"), _VERDICTS),
    **dict.fromkeys(("message", "language", "entrypoint"), TEXT),
    **unchecked("authors", "model_solution"),
    "score": ("a number, or a list of two", _is_score),
    "use_for_time_limit": (
        "false, lower or upper",
        lambda value: value in (True, False, "lower", "upper"),
    ),
}
_LANGUAGE_CODES = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp", "cgmp": "c"}

Tables = Mapping[str, Mapping[str, Any]]  # By the pattern that they stand under.


def language_named(code: str) -> str:
    return _LANGUAGE_CODES.get(code, code)


def read_submissions(
    config: Config, cases: tuple[Case, ...], scoring: Group | None
) -> tuple[dict[Path, Submission], tuple[str, ...]]:
    """With a note on each pattern that matches no submission."""
    folder = config.root / "submissions"
    where = shown(folder / "submissions.yaml")
    declared = read_yaml(folder / "submissions.yaml")
    check_table(declared, dict.fromkeys(declared, TABLE), where)
    reader = _Reader(config, [case.name for case in cases], scoring, where)
    submissions, unused = {}, dict.fromkeys(declared)
    for entry in programs_in(folder):
        paths = programs_in(entry) if entry.is_dir() else (entry,)
        for path in paths:
            name = str(path.relative_to(folder))
            if name == "submissions.yaml":
                continue
            tables = {key: table for key, table in declared.items() if matches(key, name)}
            unused = {pattern: None for pattern in unused if pattern not in tables}
            try:
                submission = reader.submission(path, name.partition("/")[0], tables)
            except JudgeError as error:
                submission = Submission(fault=str(error))
            language = _last_value(tables, "language")
            submissions[path] = replace(
                submission,
                language=language and language_named(language),
                entry_point=_last_value(tables, "entrypoint"),
            )
    idle = ", ".join(pattern for pattern in unused if pattern not in _MODERN)
    note = f"{config.root.name}/submissions/submissions.yaml: no submission matches {idle}"
    return submissions, (note,) if idle else ()


def _last_value(tables: Tables, key: str) -> str | None:
    values = [str(table[key]) for table in tables.values() if key in table]
    return values[-1] if values else None


@dataclass(frozen=True)
class _Reader:
    config: Config
    case_names: list[str]
    scoring: Group | None
    where: str

    def submission(self, path: Path, folder: str, tables: Tables) -> Submission:
        default = (_LEGACY if self.config.is_legacy else _MODERN).get(folder)
        rules = [default] if default and folder not in tables else []
        score_rules: list[ScoreRule] = []
        for pattern, table in tables.items():
            where = f"{self.where}: {pattern}"
            by_group = {
                str(key): value
                for key, value in table.items()
                if key not in _SCHEMA and isinstance(value, dict)
            }
            own = {key: value for key, value in table.items() if str(key) not in by_group}
            # Naming a default folder changes its rule. Any other pattern adds one.
            base = default if pattern == folder else None
            if base or own.keys() - set(_DESCRIPTIONS):
                rules += _rules(base or VerdictRule(), own, where)
                score_rules += self._score_rules("", own, where)
            for group, values in by_group.items():
                self._require_cases(group, values, where)
                rules += _rules(VerdictRule(cases=group), values, where)
                score_rules += self._score_rules(group, values, where)
        if rules:
            label = BY_FOLDER[folder].label if default else folder
            return Submission(label, tuple(rules), score_rules=tuple(score_rules))
        if folder == _PARTIAL:
            return self._partial(path)
        remark = f"The folder '{folder}' names no verdict, so AC is expected."
        return Submission(remark=remark + did_you_mean(folder, [*BY_FOLDER, _PARTIAL]))

    def _partial(self, path: Path) -> Submission:
        if self.scoring is None:
            raise JudgeError(
                f"{shown(path)}: {_PARTIAL} is for scored problems. "
                "Move it, or set `type: scoring` in problem.yaml."
            )
        least, _ = self.scoring.score_range or (None, None)
        best = least if self.scoring.lower_is_better else self.scoring.points
        return Submission("partial", (VerdictRule(),), score_rules=(ScoreRule(excluded=best),))

    def _require_cases(self, pattern: str, table: Mapping[str, Any], where: str) -> None:
        if pattern == "sample" and not table.keys() & {"required", "message"}:
            return  # A package need not have samples.
        if not any(matches(pattern, name) for name in self.case_names):
            advice = did_you_mean(pattern, self.case_names) or " Correct it."
            raise JudgeError(f"{where}: the pattern '{pattern}' matches no case.{advice}")

    def _score_rules(self, pattern: str, table: Mapping[str, Any], where: str) -> list[ScoreRule]:
        if "score" not in table:
            return []
        groups = self.scoring.walk() if self.scoring else ()
        if not any(matches(pattern, group.name, with_contents=False) for group in groups):
            subject = f"'{pattern}' is no group that has" if pattern else "the problem has no"
            raise JudgeError(f"{where}: {subject} scores. Remove `score`.")
        score = table["score"]
        low, high = score if isinstance(score, list) else (score, score)
        return [ScoreRule(pattern, low, high)]


def _rules(base: VerdictRule, table: Mapping[str, Any], where: str) -> list[VerdictRule]:
    check_table(table, _SCHEMA, where)
    changes: dict[str, Any] = {
        key: tuple(dict.fromkeys(verdict for word in table[key] for verdict in _MEANINGS[word]))
        for key in ("permitted", "required")
        if key in table
    }
    rule = replace(base, message=table.get("message", ""), **changes)
    use = table.get("use_for_time_limit", True)
    if use == "lower":
        rule = replace(rule, permitted=tuple(kind for kind in rule.permitted if kind != "TLE"))
    rule = replace(rule, bounds_time_limit=bool(use) and "TLE" not in rule.permitted)
    return [rule, VerdictRule(required=("TLE",), cases=rule.cases)] if use == "upper" else [rule]
