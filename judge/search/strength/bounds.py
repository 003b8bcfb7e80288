"""Which bounds the cases reach: those of the format, and those of each subtask's `where`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.formats.generate.bounds import Bound, bounds_of, reaches
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Rule
from judge.problem.model import Case, Problem
from judge.problem.reading import read_input
from judge.problem.subtasks import rule_of
from judge.problem.validating import values_of
from judge.search.strength.candidates import Candidate
from judge.search.strength.supply import Supply
from judge.search.strength.trials import Hole, smallest_first

_FAMILIES_AT_THE_BOUNDS = 2


@dataclass
class BoundReport:
    reached: int = 0
    holes: list[Hole] = field(default_factory=list)
    # No valid input was found at these. Other rules seem to forbid one,
    forbidden: list[Bound] = field(default_factory=list)
    # or the rules are met only by luck, which runs out long before such a size.
    out_of_reach: list[Bound] = field(default_factory=list)


def try_bounds(supply: Supply, problem: Problem) -> BoundReport:
    report, generator, cases = BoundReport(), supply.generator, smallest_first(problem)
    if generator is None:
        return report
    format = generator.format
    missed = _missed(bounds_of(format), format, cases, problem)
    report.reached = len(bounds_of(format)) - len(missed)
    _look_for_proofs(report, missed, supply, generator, None)
    groups = problem.scoring.groups if problem.scoring else ()
    for subtask, group in zip(problem.settings.subtasks, groups, strict=False):
        if not subtask.where:
            continue
        rule, names = rule_of(subtask, format), set(group.cases)
        narrowed = supply.generator_under(rule)
        bounds = [
            bound._replace(text=f"{bound.text} in the subtask {subtask.name}")
            for bound in bounds_of(narrowed.format)
            if _is_upper_limit(bound)
        ]
        missed = _missed(bounds, format, [case for case in cases if case.name in names], problem)
        report.reached += len(bounds) - len(missed)
        _look_for_proofs(report, missed, supply, narrowed, rule)
    return report


def _is_upper_limit(bound: Bound) -> bool:
    return all("<" in side.op and side.limit.op == "constant" for side in bound.sides)


def _missed(
    bounds: list[Bound], format: Format, cases: Sequence[Case], problem: Problem
) -> list[Bound]:
    for case in cases:
        if bounds:
            with read_input(case.input, problem) as stdin:
                values = values_of(stdin, format)
            bounds = [bound for bound in bounds if not reaches(bound, values)]
    return bounds


def _look_for_proofs(
    report: BoundReport,
    missed: list[Bound],
    supply: Supply,
    generator: Generator,
    within: Rule | None,
) -> None:
    unproved = []
    for bound in missed:
        proof = None if within else _telling_input(supply, generator.format, bound)
        proof = proof or supply.at_bound(bound, generator)
        if proof:
            report.holes.append(Hole(proof, bound, within))
        else:
            unproved.append(bound)
    is_unsure = any(map(_is_upper_limit, unproved)) and not _makes_large_inputs(generator)
    for bound in unproved:
        kept_in = report.out_of_reach if is_unsure and _is_upper_limit(bound) else report.forbidden
        kept_in.append(bound)


def _telling_input(supply: Supply, format: Format, bound: Bound) -> Candidate | None:
    """An input with all the sizes at their most is costly, so it had better be a telling one."""
    if len(bound.sides) > 1:
        for candidate in supply.each_family("max", _FAMILIES_AT_THE_BOUNDS):
            if reaches(bound, parse_input(format, candidate.text, candidate.name)):
                return candidate
    return None


def _makes_large_inputs(generator: Generator) -> bool:
    try:
        return not generator.make("large", 0, "random").was_scaled_down
    except CannotGenerate:
        return False
