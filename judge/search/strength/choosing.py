"""Choosing new cases: first those that close the holes, then a spread of all sizes."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from judge.formats.evaluator import holds
from judge.formats.generate.bounds import reaches
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Values
from judge.grading.session import Session
from judge.problem.model import Problem
from judge.problem.reading import read_input
from judge.problem.subtasks import fits_subtasks
from judge.process.streams import chunks
from judge.results.events import Status
from judge.search.strength.candidates import Candidate, open_candidate
from judge.search.strength.mutants import mutant_failure
from judge.search.strength.supply import generated_cases, group_prefix
from judge.search.strength.survey import Survey
from judge.search.strength.trials import Hole, trial
from judge.search.strength.variety import Variety

_PACKED_SHARE, _MAX_SHARE, _LARGE_SHARE = 0.1, 0.15, 0.1  # Of the number of cases.
_KEPT_FOR_SMALLER = 0.1  # Of the bytes.
_QUICK_BYTES = 20_000


@dataclass
class Room:
    count: int
    bytes: int


class Choice:
    def __init__(self, session: Session, survey: Survey, count: int, size: int) -> None:
        self._session, self._survey, self._problem = session, survey, survey.problem
        self._count, self._size = count, size
        self._room = Room(count, size)
        self._prefix = group_prefix(self._problem)
        self._known_inputs = set(_input_digests(self._problem))
        self.chosen: list[Candidate] = []
        self.open_holes: list[Hole] = []
        self.unplaced = 0  # Inputs that no subtask takes in.
        self._values = cache(_values)

    def close_holes(self) -> None:
        """Real solutions go first. Of the others the hardest do, since they often close more."""
        survey = self._survey
        bounds = sorted(survey.bounds.holes, key=lambda hole: -hole.proof.length)
        mutants = sorted(survey.mutants.holes, key=lambda hole: len(self._exposing(hole)))
        waiting = [*survey.solutions.holes, *bounds, *mutants]
        while waiting:
            self._session.emit(Status(f"closing holes: {len(waiting)} left"))
            hole = waiting.pop(0)
            if not (self._is_closed(hole) or self._take(self._best_for(hole, waiting))):
                self.open_holes.append(hole)
        self.open_holes = [hole for hole in self.open_holes if not self._is_closed(hole)]

    def add_spread(self) -> None:
        """Cases that an earlier run generated use up room, so that a second run adds no more."""
        for case in generated_cases(self._problem):
            paths = filter(None, (case.input, case.answer))
            self._room.count -= 1
            self._room.bytes -= sum(map(os.path.getsize, paths))
        if self._room.count <= 0:
            return
        supply, mutants = self._survey.supply, self._survey.mutants
        self._take_some(supply.packed, round(self._count * _PACKED_SHARE))
        at_bounds = round(self._count * _MAX_SHARE)
        self._take_some(supply.each_family("max", at_bounds + at_bounds // 3), at_bounds)
        large = supply.each_family("large")
        variety = Variety([*mutants.stored, *supply.modest, *large, *self.chosen], mutants)
        for candidate in [*mutants.stored, *self.chosen]:
            variety.add(candidate)
        self._take_some(variety.best_first(large), round(self._count * _LARGE_SHARE))
        for candidate in variety.best_first(supply.modest):
            if self._room.count <= 0:
                break
            self._take(candidate)

    def _take_some(self, candidates: Iterable[Candidate], count: int) -> None:
        """One that is a case already counts as taken."""
        for candidate in candidates:
            if count <= 0:
                break
            leaves_room = candidate.length <= self._room.bytes - self._size * _KEPT_FOR_SMALLER
            if self._is_known(candidate) or (leaves_room and self._take(candidate)):
                count -= 1

    def _is_known(self, candidate: Candidate) -> bool:
        return _digest(candidate) in self._known_inputs

    def _take(self, candidate: Candidate) -> bool:
        fits = self._room.count > 0 and candidate.length <= self._room.bytes
        if candidate.fault or not fits or self._is_known(candidate):
            return False
        with open_candidate(candidate, self._problem) as opened:
            name = self._prefix + candidate.name
            if not fits_subtasks(self._problem, name, opened.input):
                self.unplaced += 1
                return False
        self.chosen.append(candidate)
        self._known_inputs.add(_digest(candidate))
        self._room.count -= 1
        self._room.bytes -= candidate.length
        return True

    def _exposing(self, hole: Hole) -> list[Candidate]:
        if hole.mutant is None:
            return []
        differing = self._survey.mutants.screened[hole.mutant].differing
        return [candidate for candidate in differing if candidate.size != "stored"]

    def _best_for(self, hole: Hole, others: list[Hole]) -> Candidate:
        """Of the inputs that close a hole, the one that is likely to close most of the others."""
        exposing = [set(self._exposing(other)) for other in others]

        def merit(candidate: Candidate) -> tuple[int, int]:
            return sum(candidate in inputs for inputs in exposing), -candidate.length

        best = max([hole.proof, *self._exposing(hole)], key=merit)
        return best if self._closes(best, hole) else hole.proof

    def _is_closed(self, hole: Hole) -> bool:
        chosen = sorted(self.chosen, key=lambda candidate: candidate.length)
        if hole.mutant:  # Its proof is small, and so costs less than a run on a large case.
            chosen = [candidate for candidate in chosen if candidate.length <= _QUICK_BYTES]
        return hole.proof in self.chosen or any(self._closes(one, hole) for one in chosen)

    def _closes(self, candidate: Candidate, hole: Hole) -> bool:
        worker, format = self._session.worker, self._survey.supply.format
        if candidate is hole.proof:
            return True
        if hole.bound and format:
            values = self._values(format, candidate)
            return reaches(hole.bound, values) and (not hole.within or holds(hole.within, values))
        assert hole.program
        if hole.mutant:
            return bool(mutant_failure(worker, hole.program, candidate, candidate.seconds))
        return trial(worker, hole.program, candidate).failed


def _values(format: Format, candidate: Candidate) -> Values:
    return parse_input(format, candidate.text, candidate.name)


def _digest(candidate: Candidate) -> bytes:
    return sha256(candidate.text.encode(errors="surrogateescape")).digest()


def _input_digests(problem: Problem) -> Iterable[bytes]:
    for case in problem.cases:
        with read_input(case.input, problem) as stdin:
            yield sha256(b"".join(chunks(stdin))).digest()
