"""The cases of a problem, as something to try a rule against."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judge.describe.layout.from_cases.naming import NamedLines
from judge.describe.layout.seen_words import NamedInput
from judge.errors import JudgeError
from judge.formats.evaluator import check_holds, groups
from judge.formats.input.validator import parse_input
from judge.formats.model import Expr, lines_of
from judge.formats.syntax import WrittenFormat, WrittenRule
from judge.formats.type_checker import check_format, check_rules

_MAX_SIZES = 5


class Evidence:
    def __init__(
        self, named: NamedLines, types: Iterable[WrittenRule], cases: Sequence[NamedInput]
    ) -> None:
        self.format = check_format(WrittenFormat(named.lines, tuple(types)), "the inferred format")
        self.inputs = [parse_input(self.format, text, name) for name, text in cases]
        self.counted = named.counted

    def obeys(self, rule: Expr) -> bool:
        try:
            checks = check_rules(self.format, [WrittenRule(rule)], "a guess")
        except JudgeError:  # such as one that pairs two unlike repetitions
            return False
        return all(check_holds(check, values) for values in self.inputs for check in checks)

    def first(self, *rules: Expr) -> list[Expr]:
        """The first of these that the cases obey, or none."""
        return next(([rule] for rule in rules if self.obeys(rule)), [])

    def column(self, name: str) -> list[object]:
        return [one for values in self.inputs for one in values.columns[name] if one is not None]

    def runs(self, name: str) -> Iterator[list[Any]]:
        """The values of a repeated name, for each run of its innermost repetition."""
        for values in self.inputs:
            counts = values.counts_of(self.format.variables[name].scope)
            for run in groups(values.columns[name], counts):
                yield [one for one in run if one is not None]

    def depth(self, name: str) -> int:
        """How many repetitions, tests aside, hold the name."""
        scope = self.format.variables[name].scope
        return sum(scope[: n + 1] not in self.format.tests for n in range(len(scope)))

    def is_whole_line(self, name: str) -> bool:
        variable = self.format.variables[name]
        return not variable.is_array and len(variable.line.alternatives[0]) == 1

    def counts_tests_or_queries(self, name: str) -> bool:
        if name == "T" and (name,) in self.format.tests:
            return True
        choices = (line for line in lines_of(self.format.layout) if line.is_choice)
        return any(line.scope[-1:] == (name,) for line in choices)

    def sizes(self, name: str) -> list[str]:
        """The single integers that come before the name."""
        found = []
        for other in self.format.variables.values():
            if other.name == name:
                break
            is_single = other.type == "integer" and not self.depth(other.name)
            if is_single and not self.counts_tests_or_queries(other.name):
                found.append(other.name)
        return found[:_MAX_SIZES]
