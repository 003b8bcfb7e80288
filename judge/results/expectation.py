"""Holding a solution's verdicts against what is expected of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from judge.problem.submission import ANY, FAILURES, ScoreRule, Submission, VerdictRule, matches
from judge.results.scores import PRECISION, Score, points_text
from judge.results.verdict import Verdict


class JudgedCase(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def holds(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Expectation:
    label: str
    rules: tuple[VerdictRule, ...]
    remark: str = ""  # Why it is held to this, where a user might wonder.
    score_rules: tuple[ScoreRule, ...] = ()

    @classmethod
    def of(cls, submission: Submission) -> Self:
        return cls(submission.label, submission.rules, submission.remark, submission.score_rules)

    @property
    def is_met_by_timeout(self) -> bool:
        return any(Verdict.TLE in rule.required for rule in self.rules)

    @property
    def needs_every_case(self) -> bool:
        """Whether what it asks for may lie behind a TLE."""
        for rule in self.rules:
            is_about_some = rule.cases != "*" or rule.message
            may_time_out_first = Verdict.TLE in rule.permitted and Verdict.TLE not in rule.required
            if is_about_some or (rule.required and may_time_out_first):
                return True
        return False

    def permits(self, case: JudgedCase) -> bool:
        rules = (rule for rule in self.rules if rule.covers(case.name))
        return case.verdict in ANY and all(case.verdict in rule.permitted for rule in rules)

    def unmet(self, cases: Sequence[JudgedCase], scores: Score | None = None) -> str:
        """The first requirement that is not fulfilled, in words."""
        barred = scores.barred_cases if scores else frozenset()
        for rule in self.rules:
            if missed := _missed_verdict(rule, cases, barred):
                return missed
        if scores is None:
            return ""
        missed_scores = (_missed_score(rule, scores) for rule in self.score_rules)
        return scores.fault or next(filter(None, missed_scores), "")


def _missed_verdict(rule: VerdictRule, cases: Sequence[JudgedCase], barred: frozenset[str]) -> str:
    """How the cases break the rule, or "".

    A case is `barred` if its group requires one that failed. An AC there counts as a failure with
    no verdict: it meets "some case fails", but not "some case gets WA".
    """
    within = [case for case in cases if rule.covers(case.name)]
    scope = "" if rule.cases == "*" else f" in {rule.cases}"
    voided = {case.name for case in within if case.verdict == Verdict.AC} & barred
    if voided and set(rule.permitted).isdisjoint(FAILURES):
        return f"{min(voided)} counts as not accepted: its group requires one that failed"
    verdicts = {case.verdict for case in within if case.name not in voided}
    is_met_by_voided = voided and set(rule.required).issuperset(FAILURES)
    if rule.required and verdicts.isdisjoint(rule.required) and not is_met_by_voided:
        if not voided and verdicts <= {Verdict.AC}:
            return f"passes every case{scope}: {TOO_WEAK}"
        return f"no case{scope} got {' or '.join(rule.required)}"
    if rule.message and not any(rule.message in case.holds for case in within):
        return f"no checker message{scope} holds '{rule.message}'"
    return ""


def _missed_score(rule: ScoreRule, total: Score) -> str:
    for group in total.walk():
        if not matches(rule.group, group.name, with_contents=False):
            continue
        scope = f" in {group.name}" if group.name else ""
        scored = f"scores {points_text(group.score)}{scope}"
        if not group.passed:
            return f"is rejected as a whole{scope}, and so has no score"
        if group.score == rule.excluded:
            return f"{scored}, the best there is: {TOO_WEAK}"
        if rule.low is not None and group.score < rule.low - PRECISION:
            return f"{scored}, less than the {points_text(rule.low)} expected"
        if rule.high is not None and group.score > rule.high + PRECISION:
            return f"{scored}, more than the {points_text(rule.high)} expected"
    return ""


TOO_WEAK = "the cases are too weak to catch it"
ACCEPTED = Expectation.of(Submission())
