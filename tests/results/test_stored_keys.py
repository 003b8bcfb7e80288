"""Users keep saved results, so a key may be added, but never renamed or removed."""

import pytest

from judge.problem.scoring import Group
from judge.problem.submission import ScoreRule, VerdictRule
from judge.results.expectation import Expectation
from judge.results.records import (
    CaseResult,
    Change,
    Detail,
    Excerpt,
    Picture,
    RunResult,
    SolutionResult,
    Unjudged,
)
from judge.results.saved import stored_keys

KEYS = {
    RunResult: "results errors shard work changes incomplete unjudged",
    SolutionResult: """solution problem cases case_count cases_folder language author time_limit
        memory_limit tolerance absolute_tolerance relative_tolerance expectation
        compile_error compile_hint warnings identity stops_at_tle excused rerun
        scoring baseline_score main_file strengthen fingerprint reported_files
        reused index""",
    CaseResult: """name verdict cpu_ms wall_ms memory_kib message signal flaky unjudged excused
        secret hidden holds index digest sealed_digest detail share points""",
    Detail: "expected got picture input answer output stderr dialogue hint abridged",
    Excerpt: "line column before differing after",
    Picture: "height width top left rows wall special expected got",
    Expectation: "label rules remark score_rules",
    VerdictRule: "permitted required message cases bounds_time_limit",
    ScoreRule: "group low high excluded",
    Group: """name points combination cases case_points failure_points needs must_pass
        stops_at_failure lower_is_better is_wrapper score_range prerequisites groups
        gate""",
    Change: "kind solution case note",
    Unjudged: "author problem error",
}


@pytest.mark.parametrize("record_type", KEYS)
def test_a_record_is_stored_under_exactly_these_keys(record_type):
    assert sorted(stored_keys(record_type)) == sorted(KEYS[record_type].split())
