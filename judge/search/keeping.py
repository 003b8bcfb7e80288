"""Keeping a finding, as a case of its problem or aside, with a command that repeats it."""

import json
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import shown
from judge.grading.digests import twin_of
from judge.grading.options import Options
from judge.problem.model import CaseRules, Problem
from judge.problem.settings import COMPARISONS, SETTINGS_FILE, tolerance_keys
from judge.problem.storing import store_case
from judge.process.streams import anonymous_file
from judge.results.verdict import Verdict
from judge.search.trial import Suspect, Trial


@dataclass(frozen=True)
class Kept:
    path: str
    command: list[str]
    is_case: bool = False


def save_as_case(suspect: Suspect, finding: Trial, options: Options) -> Kept:
    problem = suspect.problem
    with finding.candidate.as_file() as stdin, anonymous_file([finding.answer or b""]) as answer:
        twin = twin_of(problem, stdin)
        if twin:
            path = shown(twin.input)
        else:
            kept_answer = answer if problem.needs_answers else None
            path = shown(store_case(problem, stdin, kept_answer, prefix="stress-")[0])
    return Kept(path, _judging(suspect, options, path), is_case=True)


def keep_aside(suspect: Suspect, finding: Trial, options: Options) -> Kept:
    """In a folder of its own. With the answer and the settings, that is a problem of one case."""
    problem = suspect.problem
    path = keep_text(problem, finding.text)
    settings = _settings_text(problem)
    command = options.run_command(suspect.solution.prepared.source.place)
    is_ruled_alone = suspect.checks_alone and finding.failure == Verdict.WA
    if is_ruled_alone or (settings is None and not problem.needs_answers):
        return Kept(str(path), ["judge", "shrink", command[2], str(path), *command[3:]])
    if finding.answer is None or settings is None:
        return Kept(str(path), [*command, "--input", str(path)])
    if problem.needs_answers:
        path.with_suffix(".out").write_bytes(finding.answer)
    path.with_name(SETTINGS_FILE).write_text(settings, encoding="utf-8")
    return Kept(str(path), _judging(suspect, options, str(path)))


def keep_text(problem: Problem, text: str) -> Path:
    path = Path(tempfile.mkdtemp(prefix=f"{problem.name[:40]}-")) / "found.in"
    path.write_text(text, encoding="utf-8", errors="surrogateescape", newline="")
    return path


def _judging(suspect: Suspect, options: Options, path: str) -> list[str]:
    return replace(options, cases=Path(path)).run_command(suspect.solution.prepared.source.place)


def _settings_text(problem: Problem) -> str | None:
    """Those that decide a verdict. None if a `problem.toml` cannot say them all."""
    settings, comparison = problem.settings, problem.settings.comparison
    is_plain = problem.unstored_case("").rules == CaseRules() and settings.marking is None
    if not is_plain or len(settings.checkers) > 1 or comparison.mode not in COMPARISONS:
        return None
    table = {
        "time_limit": settings.time_limit,
        "memory_limit": settings.memory_limit,
        "output_limit": settings.output_limit,
        "helper_time_limit": settings.helper_time_limit,
        "compare": comparison.mode,
        **tolerance_keys(comparison),
        "several_answers": settings.several_answers,
        "ignore_case": comparison.ignore_case,
        "checker": next(iter(settings.checkers), None),
        "interactor": settings.interactor,
        "protocol": settings.protocol,
        "input_file": settings.input_file,
        "output_file": settings.output_file,
    }
    # JSON spells text, numbers and truth as TOML does.
    return "".join(
        f"{key} = {json.dumps(value, default=str, ensure_ascii=False)}\n"
        for key, value in table.items()
        if value is not None
    )
