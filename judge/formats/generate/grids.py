"""The rows of a grid: a shape of walls, painted with its cells, with the special ones placed."""

from collections.abc import Iterator
from itertools import product
from random import Random

from judge.formats.generate.mazes import OPEN, SHAPES, WALL, Mask
from judge.formats.generate.style import Unmet
from judge.formats.model import Grid

USUAL_SHAPES = (*SHAPES, *("random", "random", "sparse", "dense") * 4)
Place = tuple[int, int]
Rows = tuple[str, ...]


def make_rows(
    grid: Grid, rng: Random, height: int, width: int, shape: str, *, far_apart: bool = False
) -> Rows:
    if height * width < len(grid.required):
        raise Unmet
    if not height * width:
        return ("",) * height
    if rng.random() < 0.5 and not far_apart:
        turned = SHAPES[shape](rng, width, height)
        mask = [bytearray(column) for column in zip(*turned, strict=True)]
    else:
        mask = SHAPES[shape](rng, height, width)
    places = _places(rng, mask, len(grid.required), far_apart=far_apart)
    if grid.once and not far_apart and rng.random() < 0.05:
        for y, x in _around(mask, rng.choice(places)):
            mask[y][x] = WALL
    rows = _painted(grid, rng, mask)
    for cell, (y, x) in zip(grid.required, places, strict=True):
        rows[y] = rows[y][:x] + cell + rows[y][x + 1 :]
    return tuple(rows)


def _painted(grid: Grid, rng: Random, mask: Mask) -> list[str]:
    walls = [cell for cell in grid.plain if cell in grid.wall] or [grid.plain[-1]]
    floors = [cell for cell in grid.plain if cell not in walls] or walls
    if len(walls) == len(floors) == 1 or rng.random() < 0.15:
        table = {OPEN: rng.choice(floors), WALL: rng.choice(walls)}
        return [row.decode().translate(table) for row in mask]
    if len(floors) > 3 and rng.random() < 0.5:
        floors = rng.sample(floors, rng.randint(2, 3))
    if rng.random() < 0.5:  # The first is usually the empty floor, and the others lie on it.
        floors += floors[:1] * len(floors) * rng.randint(1, 3)
    # With several kinds of floor or wall, the high bits of each byte pick among them.
    table = {}
    for byte in range(256):
        kinds = walls if byte & WALL else floors
        table[byte] = kinds[byte // 2 % len(kinds)]
    width = len(mask[0])
    high_bits = int.from_bytes(b"\xfe" * width)
    noisy = (int.from_bytes(row) | rng.getrandbits(8 * width) & high_bits for row in mask)
    return [row.to_bytes(width).decode("latin-1").translate(table) for row in noisy]


def _places(rng: Random, mask: Mask, count: int, *, far_apart: bool) -> list[Place]:
    """Distinct places for the special cells: at the ends, in corners, side by side or anywhere."""
    height, width = len(mask), len(mask[0])
    anywhere = [divmod(cell, width) for cell in rng.sample(range(height * width), count)]
    style = "ends" if far_apart else rng.choice(["ends", "corners", "adjacent", *["anywhere"] * 5])
    wished: list[Place] = []
    if style == "ends":
        last = next((y for y in reversed(range(height)) if OPEN in mask[y]), height - 1)
        wished = [(0, max(0, mask[0].find(OPEN))), (last, mask[last].rfind(OPEN) % width)]
    elif style == "corners":
        wished = rng.sample(list(product((0, height - 1), (0, width - 1))), 4)
    elif style == "adjacent" and anywhere:
        neighbours = list(_around(mask, anywhere[0]))
        wished = [anywhere[0], *rng.sample(neighbours, len(neighbours))]
    chosen = list(dict.fromkeys([*wished, *anywhere]))[:count]
    return rng.sample(chosen, count)


def _around(mask: Mask, place: Place) -> Iterator[Place]:
    y, x = place
    for near_y, near_x in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
        if 0 <= near_y < len(mask) and 0 <= near_x < len(mask[0]):
            yield near_y, near_x
