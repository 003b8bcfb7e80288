"""Starting a solution, and reading the facts of its run. No output is judged here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from judge.grading.classify import classify, limits_for, signal_name
from judge.grading.evidence import VERBOSE_BYTES
from judge.grading.helpers import case_files
from judge.language.prepare import Prepared
from judge.problem.model import Case, Problem, Settings
from judge.process.program import Invocation, Usage
from judge.results.records import CaseResult
from judge.results.verdict import Verdict

_LAST_EXCEPTION = r"\n(\w+Error\b.*)\n\Z"


@dataclass(frozen=True, eq=False)
class ReadySolution:
    """A built solution with the helpers that judge it, ready for any input of its problem."""

    problem: Problem
    settings: Settings  # The problem's, with the limits that apply to this solution.
    prepared: Prepared
    checkers: tuple[Prepared, ...]
    interactor: Prepared | None
    files: Mapping[str, str] = field(default_factory=dict)  # Its own, for its working directory.


@dataclass(frozen=True)
class RunStyle:
    """How one run is made. None of it changes what is right."""

    hash_variant: int = 0  # Which of the solution's hash seeds it meets.
    cold: bool = False
    records_dialogue: bool = False
    verbose: bool = False  # Keeps the details of a pass too, and cuts less.
    plain_traceback: bool = False  # As in `Invocation`. A search may meet thousands of crashes.


def solution_call(solution: ReadySolution, case: Case, style: RunStyle) -> Invocation:
    programs = solution.prepared.programs
    program = programs[style.hash_variant % len(programs)]
    limits = limits_for(solution.settings)
    files = {**solution.files, **case_files(case)}
    call = Invocation(
        program, limits, case.rules.arguments, files, style.cold, style.plain_traceback
    )
    return replace(call, kept_stderr_bytes=VERBOSE_BYTES) if style.verbose else call


def result_of(
    solution: ReadySolution, case: Case, usage: Usage, wrong: str | None = None
) -> CaseResult:
    """AC means that the run ended well, and that `wrong` has nothing against its output."""
    marker = solution.prepared.source.language.out_of_memory
    heap_full = bool(marker) and marker in usage.stderr
    verdict, message = classify(usage, solution.settings, heap_full=heap_full, wrong=wrong)
    if verdict == Verdict.RE:
        raised = re.search(_LAST_EXCEPTION, usage.stderr[-300:])
        message += f", {raised[1]}" if raised else ""
    return CaseResult(
        case.name,
        verdict,
        round(usage.cpu_seconds * 1000, 1),
        round(usage.wall_seconds * 1000, 1),
        usage.memory_bytes // 1024,
        message,
        signal_name(usage),
        waited_for_core=usage.waited_for_core,
    )
