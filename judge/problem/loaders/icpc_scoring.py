"""The groups of a scored ICPC package: the legacy default grader, or 2025-09's aggregation."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from judge.errors import JudgeError, did_you_mean, shown
from judge.problem.loaders.icpc_cases import GroupFiles
from judge.problem.loaders.icpc_config import Config
from judge.problem.loaders.icpc_files import words
from judge.problem.model import Case
from judge.problem.scoring import COMBINE, Combination, Group, Marking, Passing

_LEGACY_KEYS = frozenset(("on_reject", "grader_flags", "accept_score", "reject_score", "range"))
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_GRADER_FLAGS = (*COMBINE, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")
_DEFAULT_MAX_SCORE = 100


def scored(
    config: Config, files: GroupFiles, cases: tuple[Case, ...]
) -> tuple[Group, tuple[Case, ...]]:
    """The tree of groups, and the cases with the meaning that a validator's score has for each."""
    names = [case.name for case in cases]
    folders = {name.rpartition("/")[0] for name in names}
    # The drafts of the newer format kept the grader.
    if config.is_legacy or any(_LEGACY_KEYS & files.inherited(inner).keys() for inner in folders):
        root = _graded(config, files, "", names)
        is_required = "score" in config.kinds
        may_score = is_required or not config.is_legacy
        marking = Marking(None, is_required, may_be_negative=True)
        markings = dict.fromkeys(names, marking) if may_score else {}
    else:
        root, markings = _aggregated(files, names)
    marked = (
        replace(case, rules=replace(case.rules, marking=markings.get(case.name))) for case in cases
    )
    return root, tuple(marked)


def _split(group: str, names: list[str]) -> tuple[tuple[str, ...], dict[str, list[str]]]:
    """The cases that lie directly in the group, and those of each folder in it."""
    prefix = f"{group}/" if group else ""
    own: list[str] = []
    folders: dict[str, list[str]] = {}
    for name in names:
        folder, slash, _ = name.removeprefix(prefix).partition("/")
        if slash:
            folders.setdefault(prefix + folder, []).append(name)
        else:
            own.append(name)
    return tuple(own), folders


def _graded(config: Config, files: GroupFiles, name: str, names: list[str]) -> Group:
    table, where = files.inherited(name), shown(files.path(name))
    flags = words(table.get("grader_flags"), where)
    for flag in flags:
        if flag not in _GRADER_FLAGS:
            advice = did_you_mean(flag, _GRADER_FLAGS) or " Remove it."
            raise JudgeError(f"{where}: unknown grader flag '{flag}'.{advice}")
    combinations = ["sum", *(flag for flag in flags if flag in COMBINE)]
    stops_at_failure = table.get("on_reject", "break") == "break"
    cases, folders = _split(name, names)
    ignored = folders.pop("sample", []) if "ignore_sample" in flags else []
    least, most = _score_range(table, where)
    group = Group(
        name,
        None,
        cast(Combination, combinations[-1]),
        cases,
        tuple(_graded(config, files, folder, inside) for folder, inside in folders.items()),
        case_points=float(table.get("accept_score", 1)),
        failure_points=float(table.get("reject_score", 0)),
        must_pass=_passing(flags),
        stops_at_failure=stops_at_failure,
        lower_is_better=config.lower_is_better,
        is_wrapper=name == "secret" and bool(folders),
        score_range=(_if_finite(least), _if_finite(most)),
        gate=_graded(config, files, "sample", ignored) if ignored and stops_at_failure else None,
    )
    if config.is_legacy and "score" not in config.kinds:  # Only the verdicts decide the score.
        most = min(most, _when_all_pass(group))
    return replace(group, points=_if_finite(most))


def _if_finite(bound: float) -> float | None:
    return bound if math.isfinite(bound) else None


def _passing(flags: tuple[str, ...]) -> Passing:
    modes = [flag for flag in flags if flag in _VERDICT_MODES]
    if modes[-1:] == ["always_accept"]:
        return "none"
    return "any" if "accept_if_any_accepted" in flags else "all"


def _when_all_pass(group: Group) -> float:
    scores = [max(group.case_points, group.failure_points)] * len(group.cases)
    scores += map(_when_all_pass, group.groups)
    return COMBINE[group.combination](scores) if scores else 0.0


def _score_range(table: Mapping[str, Any], where: str) -> tuple[float, float]:
    try:
        low, high = map(float, words(table.get("range", "-inf inf"), where))
    except ValueError:
        low = high = math.nan
    if not low <= high:
        raise JudgeError(f"{where}: range must be two numbers, such as `0 100`. Correct it.")
    return low, high


def _aggregated(files: GroupFiles, names: list[str]) -> tuple[Group, dict[str, Marking]]:
    _, top = _split("", names)
    samples, secrets = tuple(top.get("sample", ())), top.get("secret", [])
    loose, folders = _split("secret", secrets)
    _refuse_deeper_groups(files, secrets)
    # What must be accepted for each group to count as passed, with all that it requires itself.
    passing = {"sample": samples}
    secret = _group(files, "secret", tuple(secrets), passing, ())
    is_grouped = [files.path(folder).is_file() for folder in folders]
    if any(is_grouped):
        if loose or not all(is_grouped):
            stray = loose[0] if loose else list(folders)[is_grouped.index(False)]
            raise JudgeError(
                f"{shown(files.path('secret').parent.parent / stray)}: this is in no test group, "
                "and so has no score. Move it into a folder that has a test_group.yaml."
            )
        groups = [
            _group(files, name, tuple(inside), passing, secret.prerequisites)
            for name, inside in folders.items()
        ]
        secret = _holding(secret, groups, files)
    markings = dict.fromkeys(samples, Marking(None))  # Their scores are ignored.
    for group in secret.walk():
        if group.combination != "full":
            full = None if group.points is None else group.case_points
            markings |= dict.fromkeys(group.cases, Marking(full, is_required=full is None))
    return Group("", secret.points, "sum", groups=(secret,)), markings


def _refuse_deeper_groups(files: GroupFiles, secrets: list[str]) -> None:
    for folder in {name.rpartition("/")[0] for name in secrets if name.count("/") > 2}:
        if {"max_score", "score_aggregation", "require_pass"} & files.own(folder).keys():
            raise JudgeError(
                f"{shown(files.path(folder))}: a test group cannot hold further groups. "
                "Move this one directly into data/secret."
            )


def _group(
    files: GroupFiles,
    name: str,
    cases: tuple[str, ...],
    passing: dict[str, tuple[str, ...]],
    needs: tuple[str, ...],
) -> Group:
    """`needs` is what the group around it requires. Adds it to `passing`, for those after it."""
    table, where = files.own(name), shown(files.path(name))
    is_secret = name == "secret"
    most = table.get("max_score", _DEFAULT_MAX_SCORE if is_secret else "unbounded")
    points = None if most == "unbounded" else float(most)
    aggregation = table.get("score_aggregation", "sum" if is_secret else "pass-fail")
    for required in words(table.get("require_pass"), where):
        if required not in passing:
            advice = did_you_mean(required, passing) or " Name sample, or one like secret/group1."
            raise JudgeError(f"{where}: require_pass: '{required}' is no earlier group.{advice}")
        needs += passing[required]
    whole = tuple(dict.fromkeys((*needs, *cases)))
    if not is_secret:
        passing[name] = whole
    if aggregation == "pass-fail":
        if points is None:
            raise JudgeError(f"{where}: a pass-fail group needs a max_score. Add one.")
        return Group(name, points, "full", cases, needs=whole, prerequisites=needs)
    shared_by = len(cases) if aggregation == "sum" and cases else 1
    each = (points or 0) / shared_by
    return Group(name, points, aggregation, cases, (), each, needs=needs, prerequisites=needs)


def _holding(secret: Group, groups: list[Group], files: GroupFiles) -> Group:
    if secret.points is not None:
        for group in groups:
            if group.points is None:
                raise JudgeError(
                    f"{shown(files.path(group.name))}: this group needs a max_score, "
                    "because that of secret is bounded. Add one."
                )
        total = math.fsum(group.points or 0 for group in groups)
        if secret.combination == "sum" and round(total, 6) > secret.points:
            raise JudgeError(
                f"{shown(files.path('secret').parent)}: the groups are worth {total:g}, and "
                f"its max_score is {secret.points:g}. Correct one of them."
            )
    return replace(secret, cases=(), groups=tuple(groups), is_wrapper=True)
