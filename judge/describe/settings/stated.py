"""A setting that a statement gives, or one that it seems to give."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    key: str  # of problem.toml
    value: float | bool
    sentence: str  # the one that says so

    @property
    def line(self) -> str:
        """As problem.toml has it."""
        return f"{self.key} = {str(self.value).lower()}"


@dataclass(frozen=True)
class Doubt:
    """A sentence that speaks of these keys, but was not understood."""

    keys: str
    sentence: str
