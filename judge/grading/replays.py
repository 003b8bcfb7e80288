"""Running a case again only to learn more about it. A replay never changes a verdict."""

import os
import re
from dataclasses import replace

from judge.errors import shown
from judge.grading.judging import judge_case
from judge.grading.named_files import run_with_files
from judge.grading.solution import ReadySolution, RunStyle, solution_call
from judge.language.prepare import traced_line, tracing_call
from judge.language.source import read_source
from judge.problem.model import Case
from judge.problem.reading import read_input
from judge.process.streams import anonymous_file
from judge.process.worker import Worker
from judge.results.records import CaseResult
from judge.results.verdict import Verdict

# In the report of UBSan, of a checked container (which may take two lines), or of ASan.
_SANITIZER_CAUSE = r"runtime error: (.+)|\nError: (.+(?:\n.+)?)|ERROR: AddressSanitizer: ([\w-]+)"


def with_dialogue(
    worker: Worker, solution: ReadySolution, case: Case, style: RunStyle, result: CaseResult
) -> CaseResult:
    """Recording slows a dialogue down, so the judged run goes without."""
    time_limit = solution.settings.time_limit
    is_stuck = result.verdict == Verdict.TLE and result.cpu_ms < 1000 * time_limit
    if is_stuck:  # No need to sit out the whole wall limit again.
        brief = min(time_limit, 0.1 + result.cpu_ms / 250)
        solution = replace(solution, settings=replace(solution.settings, time_limit=brief))
    replay = judge_case(worker, solution, case, replace(style, cold=False, records_dialogue=True))
    if replay.verdict != result.verdict:
        return result
    return replace(result, detail=replay.detail, message=(result if is_stuck else replay).message)


def line_at_timeout(worker: Worker, solution: ReadySolution, case: Case) -> str:
    """Where the solution was when its time ran out, if its language can tell."""
    call = tracing_call(solution.prepared, solution_call(solution, case, RunStyle()))
    if call is None or solution.interactor:
        return ""
    with read_input(case.input, solution.problem) as stdin, anonymous_file() as output:
        usage = run_with_files(worker, call, solution.settings, stdin, output)
    place = traced_line(solution.prepared, usage)
    return f"When the time ran out, it was at {_quoted(*place)}" if place else ""


def line_of_crash(worker: Worker, sanitized: ReadySolution, case: Case) -> str:
    """What a build with sanitizers says of the crash, and at which of the solution's lines."""
    result = judge_case(worker, sanitized, case, RunStyle(verbose=True))
    stderr = result.detail.stderr if result.detail else ""
    own_files = set(sanitized.prepared.closure.files)
    for path, line in re.findall(r"([^\s:(]+):(\d+)", stderr):
        if result.failed and os.path.realpath(path) in own_files:
            cause = re.search(_SANITIZER_CAUSE, stderr)
            what = (
                " ".join("".join(cause.groups("")).split()).rstrip(".") if cause else "it crashes"
            )
            return f"With sanitizers: {what}, at {_quoted(path, int(line))}"
    return ""


def _quoted(path: str, line: int) -> str:
    code = read_source(path).split("\n")[line - 1 : line]
    return f"{shown(path)}:{line}: {''.join(code).strip()[:200]}"
