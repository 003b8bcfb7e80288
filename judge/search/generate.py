"""`judge generate`: choosing new cases, first to close the holes, then as a spread of all sizes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path

from judge.errors import JudgeError
from judge.formats.evaluator import holds
from judge.formats.generate.bounds import reaches
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Values
from judge.grading.session import Session
from judge.problem.arguments import name_of_problem_here
from judge.problem.model import Problem
from judge.problem.reading import read_input
from judge.problem.storing import case_paths
from judge.problem.subtasks import fits_subtasks, unplaced
from judge.problem.transaction import transaction
from judge.process.streams import chunks
from judge.results.events import Status
from judge.search.bounds import BoundHole
from judge.search.candidate import Origin
from judge.search.mutants.testing import MutantHole, mutant_failure
from judge.search.solutions import SolutionHole
from judge.search.stock import generated_cases, group_prefix, needs_force
from judge.search.survey import Hole, Survey, SurveyRequest, surveyed
from judge.search.trial import Fate, Trial, doubts_about, result_on
from judge.search.variety import Variety

_PACKED_SHARE, _MAX_SHARE, _LARGE_SHARE = 0.1, 0.15, 0.1  # Of the number of cases.
_KEPT_FOR_SMALLER = 0.1  # Of the bytes.
_QUICK_BYTES = 20_000


@dataclass(frozen=True)
class NewCases:
    survey: Survey
    cases: dict[str, Trial]  # By name.
    open_holes: list[Hole]
    unproved_holes: list[str]


def generate(
    session: Session, request: SurveyRequest, most_cases: int, most_bytes: int, *, force: bool
) -> NewCases:
    problem = session.problems.named(request.problem or name_of_problem_here(session.finder))
    paths_for = case_paths(problem)  # It refuses a problem that cannot take cases.
    if needs_force(problem) and not force:
        doubt = doubts_about(problem)[0]
        raise JudgeError(
            f"the inputs might not be valid, because nothing checks `{doubt}`. "
            "Make that line a rule, or add a validator, or pass --force."
        )
    with surveyed(session, problem, request) as survey:
        selection = _Selection(session, survey, most_cases, most_bytes)
        open_holes = selection.close_holes()
        selection.add_spread()
    if selection.has_met_unplaced and not (selection.chosen or generated_cases(problem)):
        raise unplaced(problem, group_prefix(problem) + "*")
    cases = dict(_named(problem, selection.chosen, paths_for))
    unproved = survey.unproved_holes(cases)
    if not (cases or open_holes or unproved):
        survey.require_grounds(session)
    if cases:
        session.emit(Status("writing the cases"))
        _store(problem, cases, paths_for)
    return NewCases(survey, cases, open_holes, unproved)


class _Selection:
    def __init__(self, session: Session, survey: Survey, most_cases: int, most_bytes: int) -> None:
        self._session, self._survey, self._problem = session, survey, survey.problem
        self._most_cases, self._most_bytes = most_cases, most_bytes
        self._cases_left, self._bytes_left = most_cases, most_bytes
        self._known_inputs = set(_input_digests(self._problem))
        self._values = cache(_values)
        self.chosen: list[Trial] = []
        self.has_met_unplaced = False  # An input that no subtask takes in.

    def close_holes(self) -> list[Hole]:
        """Take the proof of each hole that is still open. Return those that there is no room for.

        Real solutions go first. Of the others the hardest do, since they often close more.
        """
        survey = self._survey
        bounds = sorted(survey.bounds.holes, key=lambda hole: -hole.proof.length)
        mutants = sorted(survey.mutants.holes, key=lambda hole: -hole.proof.length)
        holes: list[Hole] = [*survey.solutions.holes, *bounds, *mutants]
        left_open = []
        for done, hole in enumerate(holes):
            self._session.emit(Status(f"closing holes: {len(holes) - done} left"))
            if not (self._is_closed(hole) or self._take(hole.proof)):
                left_open.append(hole)
        return [hole for hole in left_open if not self._is_closed(hole)]

    def add_spread(self) -> None:
        """Cases that an earlier run generated use up room, so that a second run adds no more."""
        for case in generated_cases(self._problem):
            self._cases_left -= 1
            self._bytes_left -= sum(map(os.path.getsize, filter(None, (case.input, case.answer))))
        if self._cases_left <= 0:
            return
        stock = self._survey.stock
        self._take_some(stock.packed(), round(self._most_cases * _PACKED_SHARE))
        at_bounds = round(self._most_cases * _MAX_SHARE)
        # A third more are made, since some will be too large or will lack an answer.
        self._take_some(stock.each_family(Origin.MAX, at_bounds + at_bounds // 3), at_bounds)
        variety = Variety([*stock.small_cases, *self.chosen])
        large = variety.most_novel_first(stock.each_family(Origin.LARGE))
        self._take_some(large, round(self._most_cases * _LARGE_SHARE))
        for trial in variety.most_novel_first(stock.modest):
            if self._cases_left <= 0:
                break
            self._take(trial)

    def _take_some(self, trials: Iterable[Trial], wanted: int) -> None:
        """One that is a case already counts as taken."""
        for trial in trials:
            if wanted <= 0:
                break
            leaves_room = trial.length <= self._bytes_left - self._most_bytes * _KEPT_FOR_SMALLER
            if _digest(trial) in self._known_inputs or (leaves_room and self._take(trial)):
                wanted -= 1

    def _take(self, trial: Trial) -> bool:
        fits = self._cases_left > 0 and trial.length <= self._bytes_left
        if trial.fate != Fate.USABLE or not fits or _digest(trial) in self._known_inputs:
            return False
        name = group_prefix(self._problem) + trial.candidate.name
        with trial.candidate.as_file() as stdin:
            if not fits_subtasks(self._problem, name, stdin):
                self.has_met_unplaced = True
                return False
        self.chosen.append(trial)
        self._known_inputs.add(_digest(trial))
        self._cases_left -= 1
        self._bytes_left -= trial.length
        return True

    def _is_closed(self, hole: Hole) -> bool:
        if any(trial.text == hole.proof.text for trial in self.chosen):
            return True
        smallest_first = sorted(self.chosen, key=lambda trial: trial.length)
        if isinstance(hole, BoundHole):
            return any(self._reaches(trial, hole) for trial in smallest_first)
        return any(self._catches(trial, hole) for trial in smallest_first)

    def _reaches(self, trial: Trial, hole: BoundHole) -> bool:
        assert self._survey.stock.supply
        values = self._values(self._survey.stock.supply.format, trial)
        return reaches(hole.bound, values) and (not hole.within or holds(hole.within, values))

    def _catches(self, trial: Trial, hole: SolutionHole | MutantHole) -> bool:
        worker = self._session.worker
        if isinstance(hole, SolutionHole):
            return result_on(worker, hole.program, trial).failed
        if trial.length > _QUICK_BYTES:  # Adding its small proof costs less than this run would.
            return False
        return bool(mutant_failure(worker, hole.program, trial, trial.reference_seconds))


def _values(format: Format, trial: Trial) -> Values:
    return parse_input(format, trial.text, trial.candidate.name)


def _digest(trial: Trial) -> bytes:
    return sha256(trial.candidate.data).digest()


def _input_digests(problem: Problem) -> Iterator[bytes]:
    for case in problem.cases:
        with read_input(case.input, problem) as stdin:
            yield sha256(b"".join(chunks(stdin))).digest()


def _named(
    problem: Problem, chosen: Sequence[Trial], paths_for: Callable[[str], tuple[Path, Path]]
) -> Iterator[tuple[str, Trial]]:
    taken = {case.name.lower() for case in problem.cases}  # Some file systems ignore case.
    prefix = group_prefix(problem)
    for trial in chosen:
        name = first = prefix + trial.candidate.name
        numbers = count(2)
        while name.lower() in taken or any(map(os.path.lexists, paths_for(name))):
            name = f"{first}-{next(numbers)}"
        taken.add(name.lower())
        yield name, trial


def _store(
    problem: Problem, cases: dict[str, Trial], paths_for: Callable[[str], tuple[Path, Path]]
) -> None:
    with transaction(problem.folder) as changes:
        for name, trial in cases.items():
            input_path, answer_path = paths_for(name)
            changes.write(input_path, [trial.candidate.data])
            if problem.needs_answers:
                changes.write(answer_path, [trial.answer or b""])
