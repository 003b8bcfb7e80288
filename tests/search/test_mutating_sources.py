"""Each mutant differs from its source by one small change."""

import pytest
from workspace import REPOSITORY

from judge.search.mutants.mutation import mutants_of


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("x = a < b", "x = a <= b"),
        ("x = 0 <= y < h", "x = y < h"),
        ("x = a and b", "x = a or b"),
        ("x = a * b % m", "x = a * b"),
        ("x = 10**18", "x = 10 ** 9"),
        ("x = a[i]", "x = a[i + 1]"),
        ("x = range(n)", "x = range(n - 1)"),
        ("x = max(a, 0)", "x = a"),
        ("x = queue.popleft()", "x = queue.pop()"),
        ("x += 1", "x = 1"),
        ("seen.add(x)  # once", "pass  # once"),
        ("for d in (a, b): go(d)", "for d in (a,): go(d)"),
        ("x = '結果' * 2", "x = '結果' * 3"),
    ],
)
def test_each_kind_of_change_is_made_within_its_line(line, changed):
    source = f"first = 'line'\n{line}\n"
    (mutant,) = (mutant for mutant in mutants_of(source) if mutant.after == changed)
    assert (mutant.line, mutant.before) == (2, line)
    assert mutant.applied_to(source) == f"first = 'line'\n{changed}\n"


def test_what_cannot_change_an_answer_is_left_alone():
    source = (
        '"""Text."""\ndef f(a: list[T]) -> tuple[T]:\n    assert a[0] < 1\n    raise E(a + 1)\n'
    )
    assert mutants_of(source) == []


@pytest.mark.parametrize("path", sorted(REPOSITORY.glob("solutions/*.py")), ids=lambda p: p.name)
def test_every_mutant_of_a_real_program_compiles(path):
    source = path.read_text()
    mutants = mutants_of(source)
    assert len(mutants) > 40
    for mutant in mutants[::3]:
        compile(mutant.applied_to(source), path.name, "exec")
