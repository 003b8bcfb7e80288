"""The reference solutions against naive versions that share no code or method with them."""

import itertools
import random
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
INFINITY = float("inf")


def cells_of(rows):
    return {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


def where(cells, symbols):
    return [cell for cell, symbol in cells.items() if symbol in symbols]


def neighbours(cell, cells):
    y, x = cell
    return [other for other in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)) if other in cells]


def relax(values, entry_cost):
    """Lower each value to a neighbour's plus the cell's own cost, until nothing changes."""
    while True:
        before = dict(values)
        for cell in values:
            for other in neighbours(cell, values):
                values[cell] = min(values[cell], values[other] + entry_cost(cell))
        if values == before:
            return values


def cheapest(rows, road_cost, wall_cost):
    cells = cells_of(rows)
    costs = {cell: 0 if symbol == "S" else INFINITY for cell, symbol in cells.items()}
    relax(costs, lambda cell: wall_cost if cells[cell] == "#" else road_cost)
    return costs[where(cells, "G")[0]]


def naive_bfs(rows):
    distance = cheapest(rows, road_cost=1, wall_cost=INFINITY)
    return -1 if distance == INFINITY else distance


def naive_zero_one(rows):
    return cheapest(rows, road_cost=0, wall_cost=1)


def naive_components(rows):
    labels = {cell: label for label, cell in enumerate(where(cells_of(rows), "."))}
    return len(set(relax(labels, lambda cell: 0).values()))


def naive_multi_source(rows):
    cells = cells_of(rows)
    sources = where(cells, "#")
    return max(min(abs(y - row) + abs(x - column) for y, x in sources) for row, column in cells)


def naive_reachability(rows):
    cells = cells_of(rows)
    digits = dict.fromkeys(cells, "0")
    goal = max(cells)

    def visit(cell):
        digits[cell] = "1"
        if cell == goal:
            return
        for other in neighbours(cell, cells):
            if cells[other] == "x":
                digits[other] = "2"
            elif digits[other] == "0":
                visit(other)

    visit((0, 0))
    return ["".join(digits[y, x] for x in range(len(row))) for y, row in enumerate(rows)]


# problem: (function, naive version, road and wall, cells that are placed on top)
PROBLEMS = {
    "bfs": ("shortest_distance", naive_bfs, ".#", "SG"),
    "reachability": ("examined_cells", naive_reachability, "ox", ""),
    "components": ("count_regions", naive_components, ".#", ""),
    "multi_source": ("greatest_distance", naive_multi_source, ".#", "#"),
    "zero_one": ("fewest_walls", naive_zero_one, ".#", "SG"),
}


def as_rows(cells, width, places, symbols):
    placed = dict(zip(places, symbols, strict=True))
    text = "".join(placed.get(index, cell) for index, cell in enumerate(cells))
    return tuple(text[start : start + width] for start in range(0, len(text), width))


def every_small_grid(alphabet, required):
    grids = {
        as_rows(cells, width, places, required)
        for height, width in itertools.product((1, 2, 3), repeat=2)
        for cells in itertools.product(alphabet, repeat=height * width)
        for places in itertools.permutations(range(height * width), len(required))
    }
    return map(list, sorted(grids))


def random_grids(alphabet, required):
    rng = random.Random(1)
    for _ in range(300):
        height, width = rng.randint(1, 12), rng.randint(2, 12)
        density = rng.choice([0.05, 0.2, 0.35, 0.5, 0.8])
        cells = rng.choices(alphabet, [1 - density, density], k=height * width)
        yield list(as_rows(cells, width, rng.sample(range(len(cells)), len(required)), required))


def load(problem, name):
    return runpy.run_path(str(ROOT / "solutions" / f"{problem}.py"))[name]


@pytest.mark.parametrize("make_grids", [every_small_grid, random_grids])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_agrees_with_the_naive_version(problem, make_grids):
    name, naive, alphabet, required = PROBLEMS[problem]
    solve = load(problem, name)
    for rows in make_grids(alphabet, required):
        assert solve(rows) == naive(rows), rows


STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def after(cell, move):
    return cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]


@pytest.mark.parametrize("make_grids", [every_small_grid, random_grids])
def test_route_is_walkable_and_shortest(make_grids):
    shortest_route = load("route", "shortest_route")
    shortest_distance = load("bfs", "shortest_distance")
    for rows in make_grids(".#", "SG"):
        route = shortest_route(rows)
        assert (len(route) if route else -1) == shortest_distance(rows), rows
        if route:
            cells = cells_of(rows)
            walk = list(itertools.accumulate(route, after, initial=where(cells, "S")[0]))
            assert "".join(cells[cell] for cell in walk) == "S" + "." * (len(route) - 1) + "G"


@pytest.mark.parametrize("make_grids", [every_small_grid, random_grids])
def test_explorer_decides_within_the_budget(make_grids):
    new_explorer = load("explore", "Explorer")
    shortest_distance = load("bfs", "shortest_distance")
    for rows in make_grids(".#", "SG"):
        cells, explorer, moves = cells_of(rows), new_explorer(), 0
        [cell] = where(cells, "S")
        cells[cell] = "."
        while cells[cell] != "G":
            move = explorer.next_move("".join(cells.get(after(cell, way), "#") for way in STEPS))
            if move == "!":
                break
            cell, moves = after(cell, move), moves + 1
            assert cells[cell] != "#" and moves <= 2 * len(cells), rows
        assert (cells[cell] == "G") == (shortest_distance(rows) != -1), rows


def naive_break_walls(rows, allowance):
    """The fewest walls on a walk of each length, until one length is enough."""
    cells = cells_of(rows)
    [goal] = where(cells, "G")
    walls = {cell: 0 if symbol == "S" else INFINITY for cell, symbol in cells.items()}
    for moves in range(1, len(cells)):
        walls = {
            cell: min(walls[other] for other in neighbours(cell, cells)) + (symbol == "#")
            for cell, symbol in cells.items()
        }
        if walls[goal] <= allowance:
            return moves
    return -1


def test_break_walls_agrees_with_the_naive_version():
    solve = load("break_walls", "shortest_distance")
    for number, rows in enumerate(random_grids(".#", "SG")):
        assert solve(rows, number % 4) == naive_break_walls(rows, number % 4), rows


def test_graph_distance_agrees_with_the_naive_version_on_every_graph_of_five_vertices():
    solve = load("graph_distance", "distances")
    pairs = list(itertools.combinations(range(1, 6), 2))
    for chosen in itertools.product((False, True), repeat=len(pairs)):
        edges = list(itertools.compress(pairs, chosen))
        balls = [{1}]
        for _ in range(4):
            balls.append(balls[-1].union(*(edge for edge in edges if balls[-1] & set(edge))))
        expected = [
            next((radius for radius, ball in enumerate(balls) if vertex in ball), -1)
            for vertex in range(1, 6)
        ]
        assert solve(5, edges) == expected, edges
