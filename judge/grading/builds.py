"""Turning the paths of solutions and helpers into programs that are ready to run."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.config_file import in_ci
from judge.errors import JudgeError, shown
from judge.grading import sources
from judge.grading.access import AccessRules
from judge.grading.confinement_hints import about_path, denial_hint
from judge.grading.helpers import helper_settings
from judge.grading.options import Options
from judge.grading.solution import ReadySolution
from judge.language.build import CompileError, build_limits
from judge.language.commands import BuildOptions
from judge.language.prepare import Prepared, prepare
from judge.language.source import Source, identify
from judge.problem.lookup import Finder
from judge.problem.model import Problem, Settings
from judge.process.confinement import shortfall
from judge.process.policy import Policy
from judge.process.worker import Worker
from judge.results.events import Event, Status

# Sanitizers and checked containers slow a program down and enlarge it this much, roughly.
_DEBUG_TIME_FACTOR, _DEBUG_MEMORY_FACTOR = 10, 4


class Builds:
    def __init__(
        self,
        options: Options,
        finder: Finder,
        emit: Callable[[Event], None],
        hash_seed: int | None = None,
        closed: Sequence[Path] = (),
    ) -> None:
        self.options, self.finder, self.emit = options, finder, emit
        self.access = AccessRules(
            finder, options.allow, enforced=not options.no_sandbox, closed=closed
        )
        # One seed for warm and cold runs alike, so that a failure repeats.
        self._hash_seed = int.from_bytes(os.urandom(4)) if hash_seed is None else hash_seed % 2**32
        self._helpers: dict[Path, Prepared] = {}
        self._has_checked_confinement = False
        self._notes: set[str] = set()

    def source(self, path: Path, problem: Problem) -> Source:
        """A solution's source, in the language that the user or its problem gives it."""
        languages = self.finder.project(problem.project).languages
        source, note = sources.solution_source(
            path, problem, languages, self.options.language, is_one_of_many=self.finder.verifying
        )
        if note and note not in self._notes:
            self._notes.add(note)
            self.emit(Status(note, lasting=True))
        return source

    def settings_for(self, source: Source, problem: Problem) -> Settings:
        settings = problem.settings
        if not (self.options.debug and source.language.debug_flags):
            return settings
        return replace(
            settings,
            time_limit=settings.time_limit * _DEBUG_TIME_FACTOR,
            memory_limit=settings.memory_limit * _DEBUG_MEMORY_FACTOR,
        )

    def solution(self, worker: Worker, source: Source, problem: Problem) -> ReadySolution:
        """Raises CompileError for the solution's faults and JudgeError for any other."""
        settings = self.settings_for(source, problem)
        sources.require_admitted(source, settings)
        policy = self.access.for_solution(source.place, problem)
        build_options = replace(
            self._build_options(policy, settings, settings.memory_limit),
            debug=self.options.debug,
            defines=tuple(self.options.defines),
            may_write_files=settings.may_write_files or bool(settings.output_file),
        )
        try:
            prepared = prepare(worker, source, build_options)
        except CompileError as error:
            hint = denial_hint(str(error), source, policy)
            if error.withheld:
                hint = about_path(error.withheld, source, policy)
            raise CompileError(str(error), hint or error.hint) from None
        ready = self._with_helpers(worker, prepared, problem, settings)
        return replace(ready, files=sources.submitted_files(prepared, settings, policy))

    def reference(self, worker: Worker, path: Path, problem: Problem) -> ReadySolution:
        prepared = self.helper(worker, path, problem)
        return self._with_helpers(worker, prepared, problem, problem.settings)

    def helper(self, worker: Worker, path: Path, problem: Problem) -> Prepared:
        """A checker, interactor, validator, generator or reference: its faults are the judge's."""
        if path not in self._helpers:
            filled_in = sources.with_constants(path, problem.settings)
            languages = self.finder.project(problem.project).languages
            source = identify(filled_in, sources.languages_for(path, problem, languages))
            memory_mib = helper_settings(problem.settings).memory_limit
            policy = self.access.for_helper(problem)
            build_options = self._build_options(policy, problem.settings, memory_mib)
            try:
                prepared = prepare(worker, source, build_options)
            except CompileError as error:
                lines = "\n".join(str(error).splitlines()[:12])
                raise JudgeError(f"{shown(path)} does not compile. Correct it.\n{lines}") from None
            self._helpers.setdefault(path, prepared)
        return self._helpers[path]

    def _with_helpers(
        self, worker: Worker, prepared: Prepared, problem: Problem, settings: Settings
    ) -> ReadySolution:
        checkers = tuple(self.helper(worker, path, problem) for path in settings.checkers)
        interactor = None
        if settings.interactor:
            interactor = self.helper(worker, settings.interactor, problem)
        return ReadySolution(problem, settings, prepared, checkers, interactor)

    def _build_options(self, policy: Policy, settings: Settings, memory_mib: int) -> BuildOptions:
        if policy.enforced:
            self._require_confinement()
        return BuildOptions(
            policy,
            memory_mib,
            self._hash_seed,
            cold=self.options.cold,
            on_build=lambda what: self.emit(Status(f"building {what}")),
            limits=build_limits(settings.build_time_limit, settings.build_memory_limit),
        )

    def _require_confinement(self) -> None:
        """Raise if this machine cannot confine other people's code. For one's own, say so once."""
        if not self._has_checked_confinement:
            missing = shortfall(required=self.finder.verifying or in_ci())
            self._has_checked_confinement = True
            if missing:
                self.emit(Status(missing, lasting=True))
