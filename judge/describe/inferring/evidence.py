"""The cases of a problem, as something to try a rule against."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from judge.describe.inferring.naming import NamedLines
from judge.describe.words import Case
from judge.errors import JudgeError
from judge.formats.evaluator import holds
from judge.formats.input.validator import parse_input
from judge.formats.model import lines_of
from judge.formats.parser import parse_format, parse_rule

_MAX_SIZES = 5


class Evidence:
    def __init__(self, named: NamedLines, types: list[str], cases: Sequence[Case]) -> None:
        self.format = parse_format("\n".join([*named.lines, *types]), "the inferred format")
        self.inputs = [parse_input(self.format, text, name) for name, text in cases]
        self.counted = named.counted

    def obeys(self, text: str) -> bool:
        try:
            rule = parse_rule(self.format, text, "a guess")
        except JudgeError:  # such as one that pairs two unlike repetitions
            return False
        return all(holds(rule, values) for values in self.inputs)

    def first(self, *rules: str) -> list[str]:
        return next(([rule] for rule in rules if self.obeys(rule)), [])

    def column(self, name: str) -> list[object]:
        return [one for values in self.inputs for one in values.columns[name] if one is not None]

    def runs(self, name: str) -> Iterator[list[Any]]:
        """The values of a repeated name, for each run of its innermost repetition."""
        for values in self.inputs:
            ends = accumulate(values.counts_of(self.format.variables[name].scope), initial=0)
            for start, end in pairwise(ends):
                yield [one for one in values.columns[name][start:end] if one is not None]

    def depth(self, name: str) -> int:
        """How many repetitions, tests aside, hold the name."""
        scope = self.format.variables[name].scope
        return sum(scope[: n + 1] not in self.format.tests for n in range(len(scope)))

    def counts_tests_or_queries(self, name: str) -> bool:
        if name == "T" and (name,) in self.format.tests:
            return True
        choices = (line for line in lines_of(self.format.layout) if len(line.alternatives) > 1)
        return any(line.scope[-1:] == (name,) for line in choices)

    def sizes(self, name: str) -> list[str]:
        """The single integers that come before the name. Counts are first."""
        found = []
        for other in self.format.variables.values():
            if other.name == name:
                break
            is_single = other.type == "integer" and not self.depth(other.name)
            if is_single and not self.counts_tests_or_queries(other.name):
                found.append(other.name)
        return found[:_MAX_SIZES]
