"""Trying the mutants of a Python reference: which the cases catch, and which they should.

Take `print(abs(a - b))`, with the one case `5 3`. The mutant `print(abs(a + b))` fails that case,
so it is caught. `print(a - b)` passes it, but screening shows that it differs on `0 1`. An ordinary
run confirms that, so it is a hole, and `0 1` is the proof.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from random import Random

from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.language.source import read_source
from judge.problem.model import Case
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.mutants.mutation import Mutant, mutants_of
from judge.search.mutants.screening import Profile, Screener, reading_also
from judge.search.stock import Stock, within_budget
from judge.search.trial import Trial, result_or_fault, with_time_limit

_MOST_MUTANTS = 400
_TOTAL_STEPS = 200_000_000  # Lines executed, in screening all the mutants.
_TOTAL_SECONDS = 60  # Of CPU time. Only a slow reference uses them up.
_QUICK_SECONDS = 0.05  # A case is quick if it takes no more than this beyond the quickest.
# If screening works on too few inputs, each mutant gets ordinary runs on some short ones instead.
_FEWEST_TO_SCREEN, _MOST_SINGLE_RUNS, _SHORT_INPUT_BYTES = 20, 60, 400
_HANG_SECONDS, _HANG_FACTOR = 0.2, 10


@dataclass(frozen=True, eq=False)
class MutantHole:
    """A wrong mutant passes every case."""

    proof: Trial  # With the mutant's result.
    program: ReadySolution
    mutant: Mutant


class _NoHole(Enum):
    CAUGHT = auto()
    ALIKE = auto()


@dataclass
class MutantReport:
    left_out: str = ""  # Why there are none.
    total: int = 0
    caught: int = 0
    alike: int = 0  # No input was found on which they differ from the reference.
    holes: list[MutantHole] = field(default_factory=list)

    @property
    def untried(self) -> int:
        return self.total - self.caught - self.alike - len(self.holes)


def with_brief_limit(mutant: ReadySolution, reference_seconds: float) -> ReadySolution:
    """A mutant that needs many times as long as the reference counts as one that hangs."""
    brief = round(_HANG_SECONDS + _HANG_FACTOR * reference_seconds, 1)
    return with_time_limit(mutant, min(brief, mutant.problem.settings.time_limit))


def try_mutants(
    session: Session,
    reference: ReadySolution,
    case_seconds: dict[Case, float],
    stock: Stock,
    folder: Path,
) -> MutantReport:
    """`case_seconds` has the reference's time on each case. The mutants are kept in `folder`."""
    prepared = reference.prepared
    is_script = prepared.program.command[-1] == prepared.source.main
    if not (prepared.source.language.mutants and is_script):
        return MutantReport("the reference is not a Python 3 script")
    source = read_source(prepared.source.main)
    try:
        mutants = mutants_of(source)
    except SyntaxError, RecursionError:
        return MutantReport("the Python that runs the judge cannot parse the reference")
    mutants = Random(0).sample(mutants, min(len(mutants), _MOST_MUTANTS))
    tester = _Tester(reference, source, case_seconds, folder)
    tester.choose_inputs(session.worker, stock, len(mutants))
    programs_a_run = 1 + len(reference.checkers) + bool(reference.interactor)
    jobs = within_budget(session, mutants, _TOTAL_SECONDS * programs_a_run)
    holes, others = [], Counter[_NoHole]()
    with session.pool.stream(tester.examine, jobs) as stream:
        for done, (_, outcome) in enumerate(stream, 1):
            session.emit(Status(f"trying mutants: {done} of {len(mutants)}"))
            if isinstance(outcome, MutantHole):
                holes.append(outcome)
            else:
                others[outcome] += 1
    holes.sort(key=lambda hole: hole.mutant.line)
    return MutantReport("", len(mutants), others[_NoHole.CAUGHT], others[_NoHole.ALIKE], holes)


class _Tester:
    def __init__(
        self, reference: ReadySolution, source: str, case_seconds: dict[Case, float], folder: Path
    ) -> None:
        self._reference, self._source, self._folder = reference, source, folder
        self._case_seconds = case_seconds
        self._screener = Screener(reference)
        self._stored: set[Trial] = set()
        self._to_screen: dict[Trial, Profile] = {}
        self._to_run_singly: list[Trial] = []

    def choose_inputs(self, worker: Worker, stock: Stock, mutant_count: int) -> None:
        """Settle which inputs each mutant meets."""
        mixed = Random(0).sample(stock.modest, len(stock.modest))
        profiles = {}
        if not self._reference.interactor:
            self._stored = set(stock.small_cases)
            profiles = self._screener.profiles(worker, self._source, [*stock.small_cases, *mixed])
        if len(profiles.keys() - self._stored) < min(_FEWEST_TO_SCREEN, len(mixed)):
            short = [trial for trial in mixed if len(trial.text) <= _SHORT_INPUT_BYTES]
            self._to_run_singly = short[:_MOST_SINGLE_RUNS]
            return
        steps = 0
        for trial, profile in profiles.items():
            steps += profile.steps
            if steps * mutant_count <= _TOTAL_STEPS:
                self._to_screen[trial] = profile

    def examine(self, worker: Worker, mutant: Mutant) -> MutantHole | _NoHole:
        source = mutant.applied_to(self._source)
        suspected = self._to_run_singly
        if self._to_screen:
            suspected = self._screener.screen(worker, source, self._to_screen)
        if self._compares_words and not self._stored.isdisjoint(suspected):
            return _NoHole.CAUGHT
        if not suspected:
            return _NoHole.ALIKE
        shortest_first = sorted(suspected, key=lambda trial: trial.length)
        return self._confirm(worker, mutant, self._program(source), shortest_first)

    @property
    def _compares_words(self) -> bool:
        """Whether an output with other words is sure to be wrong."""
        settings = self._reference.settings
        comparisons = {case.rules.comparison or settings.comparison for case in self._case_seconds}
        is_lenient = any(one.tolerance is not None or one.ignore_case for one in comparisons)
        return not (is_lenient or settings.checkers)

    def _confirm(
        self, worker: Worker, mutant: Mutant, program: ReadySolution, suspected: list[Trial]
    ) -> MutantHole | _NoHole:
        """By ordinary runs. The slow cases come last: most mutants never need to meet them."""
        times = self._case_seconds
        quick = min(times.values(), default=0) + _QUICK_SECONDS

        def is_caught_by(cases: list[Case]) -> bool:
            return any(mutant_failure(worker, program, case, times[case]) for case in cases)

        if is_caught_by([case for case in times if times[case] <= quick]):
            return _NoHole.CAUGHT
        for trial in suspected:
            result = mutant_failure(worker, program, trial, trial.reference_seconds)
            if result and result.verdict != Verdict.JE:
                if is_caught_by([case for case in times if times[case] > quick]):
                    return _NoHole.CAUGHT
                return MutantHole(replace(trial, result=result), program, mutant)
        return _NoHole.ALIKE

    def _program(self, source: str) -> ReadySolution:
        """It runs as if it were the reference's file, and so finds the same modules."""
        prepared = self._reference.prepared
        path = self._folder / f"mutant_{hash(source):x}.py"
        imports = [f"import {module}" for module in prepared.program.warm_imports or ()]
        lines = [
            *(line for line in imports if "__future__" not in line),
            f"__file__ = {prepared.source.main!r}",
            f"__import__('sys').path[0] = {str(Path(prepared.source.main).parent)!r}",
            f"exec(compile({source!r}, __file__, 'exec'))",
        ]
        path.write_text("\n".join(lines), encoding="utf-8")
        program = reading_also(prepared.program, str(path))
        program = replace(program, command=(*program.command[:-1], str(path)))
        return replace(self._reference, prepared=replace(prepared, programs=(program,)))


def mutant_failure(
    worker: Worker, mutant: ReadySolution, given: Case | Trial, reference_seconds: float
) -> CaseResult | None:
    """A JE counts: a careless checker crashes on an output that makes no sense."""
    result = result_or_fault(worker, with_brief_limit(mutant, reference_seconds), given)
    return result if result.failed else None
