"""The generator and the shrinker, with plain predicates in place of programs."""

from functools import partial
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.problem.grid import GridFormat, grid_text, parse_grid
from judge.stress.generate import generated_grid
from judge.stress.grid_passes import grid_passes, grid_size
from judge.stress.shapes import SHAPES
from judge.stress.shrink import shrink
from judge.stress.text_passes import TEXT_PASSES, text_size

MAZE = GridFormat((1, 40), (1, 40), ".#SG", "SG", wall="#")
FORMATS = [
    MAZE,
    GridFormat((1, 40), (1, 40), "ox", wall="x"),
    GridFormat((3, 9), (5, 5), ".#", at_least_once="#", wall="#"),
    GridFormat((1, 1), (1, 30), "abc□■123", "123", "a", "■"),
    GridFormat((2, 20), (2, 20), "."),
]
formats = st.sampled_from(FORMATS)


@settings(max_examples=400)
@given(formats, st.integers(0, 9), st.integers(0, 2000))
def test_generated_grids_are_valid_and_repeatable(declared, seed, index):
    grid, _ = generated_grid(declared, seed, index)
    assert parse_grid(grid_text(grid), declared, "generated") == grid
    assert generated_grid(declared, seed, index)[0] == grid


def test_generation_starts_small_and_reaches_the_bounds_in_every_shape():
    made = [generated_grid(MAZE, 0, index) for index in range(2000)]
    sizes = [(len(grid), len(grid[0])) for grid, _ in made]
    assert max(map(max, sizes[:20])) == 2
    assert {(40, 40), (1, 40), (40, 1)} <= set(sizes)
    assert {shape for _, shape in made} == set(SHAPES)


def shrunk(start, passes, size, fails, lookahead=0):
    def first_failing(candidates):
        found = next(filter(fails, candidates), None)
        list(islice(candidates, lookahead))
        return found

    return [start, *shrink(start, passes, size, first_failing)]


@settings(max_examples=25)
@given(formats, st.integers(100, 390), st.integers(2, 5))
def test_each_step_is_valid_smaller_and_failing_whatever_the_lookahead(declared, index, modulus):
    def weight(grid):
        assert parse_grid(grid_text(grid), declared, "candidate") == grid
        return sum(map(ord, "".join(grid))) % modulus

    start, _ = generated_grid(declared, 0, index)
    size = partial(grid_size, declared)
    search = partial(
        shrunk, start, grid_passes(declared), size, lambda grid: weight(grid) == weight(start)
    )
    steps = search()
    assert {weight(grid) for grid in steps} == {weight(start)}
    assert list(map(size, steps)) == sorted(set(map(size, steps)), reverse=True)
    assert search(lookahead=3) == steps


@pytest.mark.parametrize(
    ("fails", "least"),
    [
        (lambda grid: any("#.#" in row for row in grid), 5),
        (lambda grid: len(grid) > 6, 7),
        (lambda grid: "".join(grid).count("#") >= 10, 12),
    ],
)
def test_a_small_cause_is_isolated(fails, least):
    start = ("S" + "#." * 15, *["." + ".#" * 15] * 20, "." * 30 + "G")
    best = shrunk(start, grid_passes(MAZE), partial(grid_size, MAZE), fails)[-1]
    assert len("".join(best)) <= least + 2


def test_text_shrinks_along_with_its_count():
    def fails(text):
        count, _, rest = text.partition("\n")
        items = rest.split()
        return count == str(len(items)) and any(int(item) >= 700 for item in items)

    assert shrunk("6\n5 81 9000 3 44 12\n", TEXT_PASSES, text_size, fails)[-1] == "1\n700\n"
