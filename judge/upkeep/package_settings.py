"""What a package decides about verdicts, as the `problem.toml` and the programs of a copy."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from glob import escape
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.helpers import files_in
from judge.grading.protocols import asks_for_group
from judge.grading.session import Session
from judge.grading.sources import with_constants
from judge.language.imports import closure_of
from judge.language.source import Closure, Source, identify, read_source
from judge.problem.model import Comparison, Problem, Settings
from judge.problem.scoring import Group
from judge.problem.settings import tolerance_keys
from judge.process.policy import unconfined

_PROGRAMS = "programs"
_GIVES_POINTS = r"""\b(quitp|_pc|_points)\b|["']points\b|partially correct|score\w*\.txt"""
_LIBRARIES = ("testlib.h", "validate.h", "validation.h")  # They can give points, if asked to.


class NotExpressible(Exception):
    """The message names what `problem.toml` has no way to say."""


@dataclass(frozen=True)
class CopiedSettings:
    text: str
    programs: dict[str, str]  # The files to copy, by their names in the problem's folder.
    notes: tuple[str, ...]  # What stays behind.


def copied_settings(session: Session, package: Problem) -> CopiedSettings:
    _require_plain(package)
    settings, notes = package.settings, [f"note: {note}" for note in package.notes]
    notes += package.unchecked
    roles = {"checker": next(iter(settings.checkers), None), "interactor": settings.interactor}
    for role, path in roles.items():
        if path and _needs_arguments(session, package, role, path):
            is_icpc = settings.protocol == "icpc"
            raise NotExpressible(
                f"flags for its {role}" if is_icpc else "a program that asks for its test's group"
            )
    validator = settings.validators[0] if len(settings.validators) == 1 else None
    if validator and not _needs_arguments(session, package, "validator", validator):
        roles["validator"] = validator
    elif settings.validators:
        notes.append("Its input validators were not copied: problem.toml takes one, without flags.")
    roles["reference"] = settings.reference
    comparison, subtasks = _comparison(package), _subtasks(package)
    time_limit = session.problems.with_time_limit(package).settings.time_limit
    if package.limit_rule:
        notes.append(f"Its time limit of {time_limit:g} s was derived from its submissions.")
    keys: dict[str, object] = {
        "time_limit": time_limit,
        "memory_limit": settings.memory_limit,
        "output_limit": settings.output_limit,
        "helper_time_limit": settings.helper_time_limit,
        "compare": comparison.mode,
        "ignore_case": comparison.ignore_case,
        **tolerance_keys(comparison),
        "input_file": settings.input_file,
        "output_file": settings.output_file,
        "protocol": settings.protocol,
    }
    programs: dict[str, str] = {}
    for role, path in roles.items():
        if path:
            keys[role], files = _program(session, package, role, with_constants(path, settings))
            programs |= files
            is_ruling = role in ("checker", "interactor")
            if is_ruling and package.scoring and _gives_points(files.values()):
                raise NotExpressible(f"scores that its {role} gives")
    if settings.preferred_language:
        notes.append(f"Its time limit is meant for --language {settings.preferred_language}.")
    notes.append(_how_a_copy_differs(settings))
    return CopiedSettings(settings_text(keys) + subtasks, programs, tuple(notes))


def _how_a_copy_differs(settings: Settings) -> str:
    differences = ["programs are built with AtCoder's flags"]
    if not settings.may_write_files:
        differences.append("solutions may write files")
    if settings.counts_stderr:
        differences.append("stderr does not count as output")
    return f"In the copy, {'; '.join(differences)}."


def settings_text(keys: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items() if value is not None)


def _toml(value: object) -> str:
    """JSON writes numbers, flags, text and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)


def _require_plain(package: Problem) -> None:
    settings, rules = package.settings, [case.rules for case in package.cases]
    features = {
        "several passes": settings.max_passes > 1,
        "several checkers": len(settings.checkers) > 1,
        "a limit on languages or on the size of sources": settings.languages
        or settings.source_limit,
        "arguments or files for solutions": any(rule.arguments or rule.files for rule in rules),
        "a format or a generator of its own": settings.format or settings.generator,
    }
    for feature, is_used in features.items():
        if is_used:
            raise NotExpressible(feature)


def _needs_arguments(session: Session, package: Problem, role: str, path: Path) -> bool:
    """Whether the helper depends on arguments that differ by case, which a copy would not give."""
    rules = [case.rules for case in package.cases]
    if role == "validator":
        is_given_some = any(words for rule in rules for _, words in rule.validator_arguments)
    else:
        is_given_some = any(rule.checker_arguments for rule in rules)
    if not is_given_some or package.settings.protocol == "icpc":
        return is_given_some
    _, closure = _with_all_it_uses(session, package, path)
    return asks_for_group(role, closure.files)


def _with_all_it_uses(session: Session, package: Problem, path: Path) -> tuple[Source, Closure]:
    source = identify(path, session.finder.project(package.project).languages)
    everything = unconfined(os.path.realpath(package.project))
    return source, closure_of(source, everything)


def _comparison(package: Problem) -> Comparison:
    used = {case.rules.comparison or package.settings.comparison for case in package.cases}
    comparison = used.pop()
    if used:
        raise NotExpressible("comparisons that differ between its cases")
    if comparison.mode == "bytes":
        raise NotExpressible("the flag space_change_sensitive")
    if not 0 <= (comparison.tolerance or 0) < 1:
        raise NotExpressible(f"a tolerance of {comparison.tolerance}")
    return comparison


def _subtasks(package: Problem) -> str:
    if package.scoring is None:
        return ""
    if package.scoring.lower_is_better:
        raise NotExpressible("a score that is to be minimised")
    tables = []
    for name, points, cases in _all_or_nothing(package.scoring, (), is_whole=True):
        patterns = list(map(escape, dict.fromkeys(cases)))
        tables.append(
            f"\n[subtasks.{_toml(name)}]\npoints = {_toml(points)}\ncases = {_toml(patterns)}\n"
        )
    return "".join(tables)


def _gives_points(files: Iterable[str]) -> bool:
    """Whether a checker may give partial credit, which a copy would weigh differently."""
    own = (file for file in files if os.path.basename(file) not in _LIBRARIES)
    return any(re.search(_GIVES_POINTS, read_source(file)) for file in own)


def _all_or_nothing(
    group: Group, needs: tuple[str, ...], *, is_whole: bool
) -> Iterator[tuple[str, float, tuple[str, ...]]]:
    """Subtasks that add up to the group's score: the name, the points and the cases of each.

    A "sum" group of the cases a and b, worth 5 each, that requires the case s, becomes
    ("a", 5, (s, a)) and ("b", 5, (s, b)). A "min" group becomes a single subtask.
    """
    needs = (*needs, *group.needs, *_gating_cases(group))
    is_worthless = group.points == 0 and not group.failure_points
    has_several = len(group.cases) + len(group.groups) > 1
    is_decisive = is_whole and has_several  # Unless it passes, the whole score is 0.
    counts_every_member = not (group.stops_at_failure and has_several)
    if group.must_pass == "all" and group.points is not None and is_decisive:
        yield group.name or "all", group.points, (*needs, *group.all_cases())
    elif is_worthless or group.combination == "full":
        yield group.name, group.points or 0, (*needs, *group.all_cases())
    elif group.failure_points or group.points is None:
        raise NotExpressible(f"the scoring of {group.name or 'its groups'}")
    elif group.combination == "min" and not group.groups:
        yield group.name, group.case_points, (*needs, *group.cases)
    elif group.combination == "sum" and counts_every_member:
        for case in group.cases:
            yield case, group.case_points, (*needs, case)
        passes_with_it = is_whole and not has_several and group.must_pass != "none"
        for inner in group.groups:
            yield from _all_or_nothing(inner, needs, is_whole=passes_with_it)
    else:
        raise NotExpressible(f"the scoring of {group.name or 'its groups'}")


def _gating_cases(group: Group) -> tuple[str, ...]:
    if group.gate is None or group.gate.must_pass == "none":
        return ()
    if group.must_pass == "none" or any(inner.must_pass != "all" for inner in group.gate.walk()):
        raise NotExpressible("the scoring of its samples")
    return group.gate.all_cases()


def _program(
    session: Session, package: Problem, role: str, path: Path
) -> tuple[str, dict[str, str]]:
    """Its path in the copy, and its files with all that it includes."""
    source, closure = _with_all_it_uses(session, package, path)
    folder = source.place if path.is_dir() else os.path.dirname(source.main)
    files = files_in(folder) if path.is_dir() else {}
    for used in {*closure.files, *closure.data} - set(map(os.path.realpath, files.values())):
        if not Path(used).is_relative_to(folder):
            raise NotExpressible(f"a {role} that uses {shown(used)}, from outside its folder")
        files[os.path.relpath(used, folder)] = used
    for original in files.values():
        if not Path(os.path.realpath(original)).is_relative_to(folder):
            require_inside(original, package)
    copy = f"{_PROGRAMS}/{role}"
    main = copy if path.is_dir() else f"{copy}/{os.path.basename(source.main)}"
    return main, {f"{copy}/{name}": original for name, original in files.items()}


def require_inside(path: str, package: Problem) -> None:
    if not Path(path).resolve().is_relative_to((package.reach or package.project).resolve()):
        raise JudgeError(f"{shown(path)} is a link out of the package. Replace it with a copy.")
