"""Trying the mutants of a Python reference: which the cases catch, and which they should."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from judge.errors import JudgeError
from judge.grading.session import Session
from judge.grading.solution import ReadySolution
from judge.language.source import read_source
from judge.problem.model import Case
from judge.problem.reading import open_case
from judge.process.streams import chunks, size_of
from judge.process.worker import Worker
from judge.results.events import Status
from judge.results.records import CaseResult
from judge.results.verdict import Verdict
from judge.search.strength.candidates import Candidate, within_budget
from judge.search.strength.mutation import Mutant, mutants_of
from judge.search.strength.screening import Profile, Screened, Screener, reading_also
from judge.search.strength.trials import Hole, Input, trial, with_time_limit
from judge.search.suspect import text_of

_MOST_MUTANTS = 400
_TOTAL_STEPS = 200_000_000
_TOTAL_SECONDS = 60  # Of CPU time. Only a slow reference uses them up.
_SMALL_CASE_BYTES = 2_000
_QUICK_SECONDS = 0.05
_FEWEST_TO_SCREEN = 20
_MOST_SINGLE_RUNS = 60
_HANG_SECONDS, _HANG_FACTOR = 0.2, 10


@dataclass
class MutantReport:
    left_out: str = ""  # Why there are none.
    total: int = 0
    caught: int = 0
    alike: int = 0  # No input was found on which they differ from the reference.
    holes: list[Hole] = field(default_factory=list)
    # For choosing cases: the small cases that there are, and which mutant differs on what.
    stored: list[Candidate] = field(default_factory=list)
    screened: dict[Mutant, Screened] = field(default_factory=dict)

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
    candidates: Sequence[Candidate],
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
    except (SyntaxError, RecursionError):
        return MutantReport("the Python that runs the judge cannot parse the reference")
    mutants = Random(0).sample(mutants, min(len(mutants), _MOST_MUTANTS))
    lab = _Lab(reference, source, case_seconds, folder)
    lab.prepare(session.worker, candidates, len(mutants))
    report = MutantReport(total=len(mutants), stored=lab.stored)
    programs_a_run = 1 + len(reference.checkers) + bool(reference.interactor)
    jobs = within_budget(session, mutants, _TOTAL_SECONDS * programs_a_run)
    fates: Counter[str] = Counter()
    with session.pool.stream(lab.examine, jobs) as stream:
        for done, (mutant, (screened, fate)) in enumerate(stream, 1):
            session.emit(Status(f"trying mutants: {done} of {len(mutants)}"))
            report.screened[mutant] = screened
            if isinstance(fate, Hole):
                report.holes.append(fate)
            else:
                fates[fate] += 1
    report.holes.sort(key=lambda hole: hole.mutant.line if hole.mutant else 0)
    report.caught, report.alike = fates["caught"], fates["alike"]
    return report


class _Lab:
    def __init__(
        self, reference: ReadySolution, source: str, case_seconds: dict[Case, float], folder: Path
    ) -> None:
        self._reference, self._source, self._folder = reference, source, folder
        self._case_seconds = case_seconds
        self._screener = Screener(reference)
        self._screened_inputs: dict[Candidate, Profile] = {}
        self.stored: list[Candidate] = []
        self._unscreened: list[Candidate] = []

    def prepare(self, worker: Worker, candidates: Sequence[Candidate], mutant_count: int) -> None:
        """Settle which inputs each mutant meets."""
        mixed = Random(0).sample(candidates, len(candidates))
        profiles = {}
        if not self._reference.interactor:
            self.stored = self._small_cases()
            profiles = self._screener.profiles(worker, self._source, [*self.stored, *mixed])
        steps = 0
        for candidate, profile in profiles.items():
            steps += profile.steps
            if steps * mutant_count <= _TOTAL_STEPS:
                self._screened_inputs[candidate] = profile
        if len(profiles.keys() - set(self.stored)) < min(_FEWEST_TO_SCREEN, len(candidates)):
            self._screened_inputs = {}
            small = [candidate for candidate in mixed if candidate.size in ("tiny", "small")]
            self._unscreened = small[:_MOST_SINGLE_RUNS]

    def _small_cases(self) -> list[Candidate]:
        found = []
        for case in self._case_seconds:
            with open_case(case, self._reference.problem) as opened:
                if size_of(opened.input) + size_of(opened.answer) <= _SMALL_CASE_BYTES:
                    text = text_of(opened.input)
                    found.append(
                        Candidate(case.name, "stored", text, b"".join(chunks(opened.answer)))
                    )
        return found

    def examine(self, worker: Worker, mutant: Mutant) -> tuple[Screened, Hole | str]:
        source = mutant.applied_to(self._source)
        screened = Screened([], is_complete=False)
        if self._screened_inputs:
            screened = self._screener.screen(worker, source, self._screened_inputs)
        if self._compares_words and not set(self.stored).isdisjoint(screened.differing):
            return screened, "caught"
        suspected = sorted(screened.differing or self._unscreened, key=lambda one: one.length)
        if not suspected:
            return screened, "alike"
        return screened, self._fate(worker, mutant, self._program(source), suspected)

    @property
    def _compares_words(self) -> bool:
        """Whether an output with other words is sure to be wrong."""
        settings = self._reference.settings
        comparisons = {case.rules.comparison or settings.comparison for case in self._case_seconds}
        is_lenient = any(one.tolerance is not None or one.ignore_case for one in comparisons)
        return not (is_lenient or settings.checkers)

    def _fate(
        self, worker: Worker, mutant: Mutant, program: ReadySolution, suspected: list[Candidate]
    ) -> Hole | str:
        """The slow cases come last: most mutants never need to meet them."""
        times = self._case_seconds
        quick = min(times.values(), default=0) + _QUICK_SECONDS

        def is_caught_by(cases: list[Case]) -> bool:
            return any(mutant_failure(worker, program, case, times[case]) for case in cases)

        if is_caught_by([case for case in times if times[case] <= quick]):
            return "caught"
        for candidate in suspected:
            result = mutant_failure(worker, program, candidate, candidate.seconds)
            if result and result.verdict != Verdict.JE:
                if is_caught_by([case for case in times if times[case] > quick]):
                    return "caught"
                return Hole(candidate, program=program, mutant=mutant, result=result)
        return "alike"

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
    worker: Worker, mutant: ReadySolution, given: Input, reference_seconds: float
) -> CaseResult | None:
    try:
        result = trial(worker, with_brief_limit(mutant, reference_seconds), given)
    except JudgeError as error:  # A careless checker crashes on an output that makes no sense.
        return CaseResult(given.name, Verdict.JE, message=str(error))
    return result if result.failed else None
