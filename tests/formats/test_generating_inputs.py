"""Whatever is generated is valid, repeatable and varied."""

import pytest
from real_formats import FORMATS

from judge.formats.evaluator import holds
from judge.formats.generate.bounds import bounds_of, reaches, reaching
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.generate.mazes import SHAPES
from judge.formats.generate.style import Hints
from judge.formats.grid_table import grid_format
from judge.formats.input.validator import parse_input
from judge.formats.input.writer import write_input
from judge.formats.parser import parse_format
from judge.formats.summary import describe_size


def generator_for(text, *samples):
    format = parse_format(text, "format")
    return Generator(format, [parse_input(format, sample, "sample") for sample in samples])


def assert_valid(format, values):
    assert parse_input(format, write_input(format, values), "generated") == values
    assert all(holds(guess, values) for guess in format.guesses)


@pytest.mark.parametrize("name", FORMATS)
def test_inputs_and_their_edits_are_valid_repeatable_and_varied(name):
    generator, again = generator_for(FORMATS[name]), generator_for(FORMATS[name])
    made = set()
    for size, count in (("tiny", 15), ("small", 15), ("medium", 4)):
        for index in range(count):
            values = generator.make(size, index).values
            assert_valid(generator.format, values)
            assert_valid(generator.format, generator.edit(values, index).values)
            made.add(values)
        assert again.make(size, index).values == values
    assert len(made) > 14


@pytest.mark.parametrize("name", FORMATS)
def test_large_inputs_are_valid(name):
    generator = generator_for(FORMATS[name].replace("e5", "e3").replace("500", "50"))
    assert_valid(generator.format, generator.make("large", 0).values)


def test_grids_start_small_and_reach_the_bounds_in_every_shape():
    format = grid_format({"height": [1, 40], "width": [1, 40], "once": "SG"}, "[grid]")
    generator = Generator(format)
    for index in range(2):
        assert len("".join(generator.make("tiny", index).values.columns["S"])) <= 9
    made = [generator.make("max", index) for index in range(60)]
    assert {"40x40", "1x40", "40x1"} <= {describe_size(format, values) for values, *_ in made}
    assert {f"max-{shape}" for shape in SHAPES} <= {one.name for one in made}


def test_there_are_many_tiny_tests_and_one_huge_test():
    generator = generator_for(
        "T; repeat T: { N; A[N] }; 1 <= T <= 100; 1 <= N; sum(N) <= 500; N <= 500"
    )
    assert generator.make("max", 0).values.columns["N"] == [500]
    assert generator.make("max", 0, "many-tests").values.columns["T"] == [100]


def test_every_tiny_input_comes_up():
    generator = generator_for("N; A[N]; 1 <= N <= 3; 1 <= A <= 3")
    assert len({generator.make("tiny", index).values for index in range(1000)}) == 3 + 9 + 27


def test_a_side_with_no_bound_follows_the_samples():
    generator = generator_for("N; A[N]; A <= 50", "2\n40 45\n", "4\n47 41 42 43\n")
    made = [generator.make("small", index).values.columns for index in range(100)]
    assert {columns["N"][0] for columns in made} <= {1, 2, 3, 4}
    assert {value for columns in made for value in columns["A"]} == set(range(40, 51))


def test_a_rule_that_cannot_be_met_is_named():
    with pytest.raises(CannotGenerate, match=r"`N\*N == 2`"):
        generator_for("N; 1 <= N <= 9; N*N == 2").make("tiny", 0)


def test_each_bound_is_reached_unless_other_rules_forbid_it():
    generator = generator_for(
        'H W K; repeat H: S; M; repeat M: l r; 1 <= H, W <= 30; 0 <= K <= H*W; grid(S, W, ".#");'
        "0 <= M <= 99; 1 <= l < r <= 10^9; l <= 2e9"
    )
    bounds = {bound.text: bound for bound in bounds_of(generator.format)}
    assert {"H = 1", "K = H*W", "r = 10^9", "r just over l"} < bounds.keys()
    assert "H = 30 and W = 30 and M = 99" in bounds
    assert reaching(generator, bounds.pop("l = 2000000000")) is None
    for bound in bounds.values():
        values = reaching(generator, bound).values
        assert_valid(generator.format, values)
        assert reaches(bound, values, nearly=False)
    nearly = parse_input(generator.format, "1 28 0\n" + "." * 28 + "\n0\n", "a")
    reached = [text for text, bound in bounds.items() if reaches(bound, nearly)]
    assert reached == ["H = 1", "W = 30", "K = 0", "M = 0"]


def test_near_copies_and_hints_come_up():
    generator = generator_for('A[8]; B[8]; S; 1 <= A, B <= 10^9; string(S, "A-Z", 3)')
    hints = Hints((675,), ("ACE",))
    made = [generator.make("small", index, hints=hints).values.columns for index in range(300)]
    different = [columns for columns in made if len(set(columns["A"])) == 8]
    assert any(one["A"] != one["B"] and set(one["A"]) == set(one["B"]) for one in different)
    assert any(columns["S"] == ["ACE"] and 676 in columns["A"] for columns in made)


@pytest.mark.parametrize(
    "name", ["parent and child", "child and parent", "larger parent", "larger end first"]
)
def test_a_tree_with_a_direction_reaches_its_full_size(name):
    made = generator_for(FORMATS[name].replace("2e5", "2000")).make("max", 0)
    assert made.values.columns["N"] == [2000]


def test_a_permutation_has_only_the_families_that_it_can_follow():
    families = generator_for("N; P[N]; 1 <= N <= 99; permutation(P)").families
    assert families == ["random", "sorted", "reversed", "nearly-sorted"]
