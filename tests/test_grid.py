import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.problem.grid import GridError, GridFormat, grid_text, parse_grid
from judge.stress.generate import generated_grid

MAZE = GridFormat((1, 30), (1, 30), ".#SG", "SG", wall="#")


@given(st.integers(0, 299), st.randoms(use_true_random=False))
def test_blanks_and_blank_lines_change_nothing(index, rng):
    grid, _ = generated_grid(MAZE, 0, index)

    def blanks(least=0):
        return "".join(rng.choices(" \t", k=rng.randint(least, 2)))

    lines = [f"{len(grid)}{blanks(1)}{len(grid[0])}", *grid]
    text = "".join(
        f"{blanks()}\n" * rng.randint(0, 1) + f"{blanks()}{line}{blanks()}\n" for line in lines
    )
    assert parse_grid(text, MAZE, "a.in") == grid


@given(st.text("12 \n.#SG\t\u3000", max_size=14), st.sampled_from(["", "1 2\n", "2 2\nS"]))
def test_any_text_is_a_valid_grid_or_a_placed_fault(rest, start):
    try:
        grid = parse_grid(start + rest, MAZE, "a.in")
    except GridError as error:
        assert all(fault.startswith("a.in:") for fault in error.faults)
    else:
        assert MAZE.accepts(grid)
        assert grid_text(grid).split() == (start + rest).split()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "1:1: the input is empty"),
        ("Sample 1\n1 2\nSG\n", "1:1: expected the header 'H W', found 'Sample 1'"),
        ("1\u30002\nSG\n", "1:2: a full-width space"),
        ("1 ２\nSG\n", "1:3: a full-width digit"),
        ("1 31\nSG\n", "1:3: the width is 31, but [grid] allows 1 to 30"),
        ("2 1\nSG\n", "1:1: the header says 2 1, but 1 rows of 2 cells follow"),
        ("2 2\nSG\n", "2:1: the header says 2 rows, but there are 1"),
        ("1 2\nSG\n..\n", "3:1: the header says 1 rows, but there are 2"),
        ("2 2\n\nSG\n...\n", "4:3: this row has 3 cells"),
        ("1 3\n SxG\n", "2:3: 'x' is not a cell"),
        ("1 2\nS G\n", "2:2: a space is not a cell"),
        ("2 2\nSG\n.S\n", "3:2: a second 'S'; the first is on line 2"),
        ("1 2\nS.\n", "1:1: the grid has no 'G'"),
    ],
)
def test_faults_name_the_place_and_cause(text, fault):
    with pytest.raises(GridError) as caught:
        parse_grid(text, MAZE, "a.in")
    assert f"a.in:{fault}" in str(caught.value)
