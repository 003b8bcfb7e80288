"""Settings from the command line, which beat those of the problem."""

import os
from dataclasses import dataclass, fields, replace
from pathlib import Path

from judge.problem.model import Case, Comparison, Problem


@dataclass(frozen=True)
class Overrides:
    time_limit: float | None = None
    memory_limit: int | None = None
    compare: str | None = None
    tolerance: float | None = None
    ignore_case: bool = False
    checker: Path | None = None
    reference: Path | None = None
    generator: Path | None = None
    validator: Path | None = None
    format: str | None = None

    def flags(self) -> list[str]:
        """As words of a command line."""
        words = []
        for field in fields(self):
            value = getattr(self, field.name)
            flag = "--against" if field.name == "reference" else f"--{field.name.replace('_', '-')}"
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words += [flag, str(value)]
        return words

    def applied_to(self, problem: Problem) -> Problem:
        if self == Overrides():
            return problem
        old = problem.settings
        settings = replace(
            old,
            time_limit=self.time_limit or old.time_limit,
            memory_limit=self.memory_limit or old.memory_limit,
            comparison=self._comparison(old.comparison),
            reference=_absolute(self.reference) if self.reference else old.reference,
            generator=_absolute(self.generator) if self.generator else old.generator,
            checkers=(_absolute(self.checker),) if self.checker else old.checkers,
            validators=(_absolute(self.validator),) if self.validator else old.validators,
        )
        if self.format is not None:
            from judge.formats.grammar import parse_format

            settings = replace(settings, format=parse_format(self.format, "--format"))
        return replace(
            problem,
            settings=settings,
            cases=tuple(map(self._case, problem.cases)),
            limit_rule=None if self.time_limit else problem.limit_rule,
        )

    def _comparison(self, old: Comparison) -> Comparison:
        new = replace(
            old, mode=self.compare or old.mode, ignore_case=self.ignore_case or old.ignore_case
        )
        if self.tolerance is None:
            return new
        return replace(new, absolute=self.tolerance, relative=self.tolerance)

    def _case(self, case: Case) -> Case:
        if case.rules.comparison is None:
            return case
        comparison = self._comparison(case.rules.comparison)
        return replace(case, rules=replace(case.rules, comparison=comparison))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))
