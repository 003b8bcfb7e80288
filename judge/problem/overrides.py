"""The programs and the format that a command line names in place of a problem's own."""

from dataclasses import dataclass, replace
from pathlib import Path

from judge.problem.landmarks import absolute
from judge.problem.model import Problem
lazy from judge.formats.parser import parse_format


@dataclass(frozen=True)
class Overrides:
    reference: Path | None = None
    generator: Path | None = None
    validator: Path | None = None
    format: str | None = None

    def flags(self) -> list[str]:
        """As words of a command line."""
        words = []
        for name, value in vars(self).items():
            if value is not None:
                words += ["--against" if name == "reference" else f"--{name}", str(value)]
        return words

    def applied_to(self, problem: Problem) -> Problem:
        if self == Overrides():
            return problem
        old = problem.settings
        settings = replace(
            old,
            reference=absolute(self.reference) if self.reference else old.reference,
            generator=absolute(self.generator) if self.generator else old.generator,
            validators=(absolute(self.validator),) if self.validator else old.validators,
        )
        if self.format is not None:
            settings = replace(settings, format=parse_format(self.format, "--format"))
        return replace(problem, settings=settings)
