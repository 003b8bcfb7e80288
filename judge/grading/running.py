"""Starting a solution, and reading the facts of its run. No output is judged here."""

import re

from judge.grading.classify import classify, limits_for, signal_name
from judge.grading.helpers import case_files
from judge.grading.session import Bench
from judge.grading.trial import Trial
from judge.problem.model import Case
from judge.process.program import Invocation, Usage
from judge.results.records import CaseResult
from judge.results.verdict import Verdict

_LAST_EXCEPTION = r"\n(\w+Error\b.*)\n\Z"


def solution_call(bench: Bench, trial: Trial) -> Invocation:
    case, programs = trial.case, bench.solution.programs
    program = programs[trial.hash_variant % len(programs)]
    arguments = case.rules.arguments
    return Invocation(program, limits_for(bench.settings), arguments, case_files(case), trial.cold)


def result_of(bench: Bench, case: Case, usage: Usage, wrong: str | None = None) -> CaseResult:
    """AC means that the run ended well, and that `wrong` has nothing against its output."""
    marker = bench.solution.source.language.out_of_memory
    heap_full = bool(marker) and marker in usage.stderr
    verdict, message = classify(usage, bench.settings, heap_full=heap_full, wrong=wrong)
    if verdict == Verdict.RE and (raised := re.search(_LAST_EXCEPTION, usage.stderr[-300:])):
        message += f", {raised[1]}"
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
