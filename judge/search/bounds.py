"""Which bounds the cases reach: those of the format, and those of each subtask's `where`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.formats.generate.bounds import Bound, bounds_of, reaches
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Rule
from judge.problem.model import Case, Problem
from judge.problem.reading import read_input
from judge.problem.subtasks import rule_of
from judge.problem.validating import values_of
from judge.process.worker import Worker
from judge.search.candidate import Origin
from judge.search.stock import Stock
from judge.search.supply import Supply
from judge.search.trial import Fate, Trial, smallest_first

_FAMILIES_AT_THE_BOUNDS = 2


@dataclass(frozen=True, eq=False)
class BoundHole:
    """No case reaches a bound."""

    proof: Trial  # It may lack an answer.
    bound: Bound
    within: Rule | None = None  # The rule of the subtask whose cases miss it, if it is only those.


@dataclass
class BoundReport:
    reached: int = 0
    holes: list[BoundHole] = field(default_factory=list)
    # No input was found at these, because other rules seem to forbid one.
    forbidden: list[Bound] = field(default_factory=list)
    # Nor at these, because the rules are met only by luck, which runs out long before such a size.
    out_of_reach: list[Bound] = field(default_factory=list)


def try_bounds(worker: Worker, stock: Stock, problem: Problem) -> BoundReport:
    report, supply, cases = BoundReport(), stock.supply, smallest_first(problem)
    if supply is None:
        return report
    format = supply.format
    missed = _missed(bounds_of(format), format, cases, problem)
    report.reached = len(bounds_of(format)) - len(missed)
    _look_for_proofs(worker, report, missed, stock, supply, None)
    groups = problem.scoring.groups if problem.scoring else ()
    for subtask, group in zip(problem.settings.subtasks, groups, strict=False):
        if not subtask.where:
            continue
        rule, names = rule_of(subtask, format), set(group.cases)
        narrowed = supply.under(rule)
        bounds = [
            bound._replace(text=f"{bound.text} in the subtask {subtask.name}")
            for bound in bounds_of(narrowed.format)
            if _is_upper_limit(bound)
        ]
        missed = _missed(bounds, format, [case for case in cases if case.name in names], problem)
        report.reached += len(bounds) - len(missed)
        _look_for_proofs(worker, report, missed, stock, narrowed, rule)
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
    worker: Worker,
    report: BoundReport,
    missed: list[Bound],
    stock: Stock,
    supply: Supply,
    within: Rule | None,
) -> None:
    """Enter each missed bound in the report. Under a subtask's rule, `supply` keeps that rule."""
    unproved = []
    for bound in missed:
        proof = None if within else _family_at_bound(stock, supply.format, bound)
        if proof is None and (candidate := supply.at_bound(bound)):
            proof = stock.answer(worker, candidate)
        if proof and proof.fate != Fate.REJECTED:
            report.holes.append(BoundHole(proof, bound, within))
        else:
            unproved.append(bound)
    is_unsure = any(map(_is_upper_limit, unproved)) and not supply.reaches_large_sizes()
    for bound in unproved:
        kept_in = report.out_of_reach if is_unsure and _is_upper_limit(bound) else report.forbidden
        kept_in.append(bound)


def _family_at_bound(stock: Stock, format: Format, bound: Bound) -> Trial | None:
    """An input with all the sizes at their most is costly, so one of a hard family is preferred."""
    if len(bound.sides) > 1:
        for trial in stock.each_family(Origin.MAX, _FAMILIES_AT_THE_BOUNDS):
            if reaches(bound, parse_input(format, trial.text, trial.candidate.name)):
                return trial
    return None
