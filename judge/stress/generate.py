"""Valid grids from a `[grid]` table alone: small at first, then growing to the bounds."""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random

from judge.problem.grid import Grid, GridFormat
from judge.stress.shapes import OPEN, SHAPES, WALL, Mask

# Runs come in rounds. Small inputs are cheap and find most bugs, so they fill most of a round.
_ROUND = 400
_SMALL, _MEDIUM, _THIN = 300, 80, 10  # What remains of a round goes to larger ones.
_LARGE_PER_ROUND = (0, 10, 6, 3)
_LARGE_SIDES = (0, 300, 800, 1 << 30)
_MAX_CELLS = 4_000_000
_IRREGULAR = ("random", "random", "sparse", "dense")
Place = tuple[int, int]


def generated_grid(declared: GridFormat, seed: int, index: int) -> tuple[Grid, str]:
    """The grid for this run, and the name of its shape. Nothing else decides it."""
    rng = Random(f"{seed}:{index}")
    round_number, place = divmod(index, _ROUND)
    stage = min(round_number, len(_LARGE_SIDES) - 1)
    names = list(SHAPES)
    shape = rng.choice([*names, *_IRREGULAR * 4])
    is_large = place >= _ROUND - _LARGE_PER_ROUND[stage]
    if is_large:
        side = _LARGE_SIDES[stage]
        size = side - rng.randrange(2), side - rng.randrange(2)
        # So few of these fit in the time that the shapes take turns.
        earlier = _LARGE_PER_ROUND[stage] * (round_number - stage)
        shape = names[(earlier + place - _ROUND + _LARGE_PER_ROUND[stage]) % len(names)]
    elif _SMALL + _MEDIUM <= place < _SMALL + _MEDIUM + _THIN:
        size = rng.choice([1, 1, 2, 3]), rng.choice([_LARGE_SIDES[-1], rng.randint(1, 2000)])
        size = size if rng.random() < 0.5 else size[::-1]
        shape = rng.choice(["open", "full", "sparse", "chequered", "serpentine"])
    else:
        side = (
            min(8, 2 + index // 25) if place < _SMALL else 24 if place < _SMALL + _MEDIUM else 120
        )
        size = (
            declared.height[0] - 1 + rng.randint(1, side),
            declared.width[0] - 1 + rng.randint(1, side),
        )
    height, width = _within_bounds(declared, *size)
    return make_grid(declared, rng, height, width, shape, far_apart=is_large), shape


def _required(declared: GridFormat) -> str:
    return "".join(dict.fromkeys(declared.once + declared.at_least_once))


def _within_bounds(declared: GridFormat, height: int, width: int) -> Place:
    height = max(declared.height[0], min(height, declared.height[1]))
    width = max(declared.width[0], min(width, declared.width[1]))
    if height * width > _MAX_CELLS:
        scale = (_MAX_CELLS / height / width) ** 0.5
        height = max(declared.height[0], int(height * scale))
        width = max(declared.width[0], int(width * scale))
    while height * width < len(_required(declared)):
        height, width = (height, width + 1) if width < declared.width[1] else (height + 1, width)
    return height, width


def make_grid(
    declared: GridFormat,
    rng: Random,
    height: int,
    width: int,
    shape: str,
    *,
    far_apart: bool = False,
) -> Grid:
    if rng.random() < 0.5 and not far_apart:
        turned = SHAPES[shape](rng, width, height)
        mask = [bytearray(column) for column in zip(*turned, strict=True)]
    else:
        mask = SHAPES[shape](rng, height, width)
    required = _required(declared)
    places = _places(rng, mask, len(required), far_apart=far_apart)
    if declared.once and not far_apart and rng.random() < 0.05:
        _wall_in(mask, rng.choice(places))
    rows = _painted(declared, rng, mask)
    for cell, (y, x) in zip(required, places, strict=True):
        rows[y] = rows[y][:x] + cell + rows[y][x + 1 :]
    return tuple(rows)


def _painted(declared: GridFormat, rng: Random, mask: Mask) -> list[str]:
    plain = declared.plain
    walls = [cell for cell in plain if cell in declared.wall] or [plain[-1]]
    floors = [cell for cell in plain if cell not in walls] or walls
    if len(walls) == len(floors) == 1 or rng.random() < 0.3:
        table = {OPEN: rng.choice(floors), WALL: rng.choice(walls)}
        return [row.decode().translate(table) for row in mask]
    # With several kinds of floor or wall, the high bits of each byte pick among them.
    table = {
        n: (walls if n & WALL else floors)[n // 2 % len(walls if n & WALL else floors)]
        for n in range(256)
    }
    width = len(mask[0])
    high_bits = int.from_bytes(b"\xfe" * width)
    return [
        (int.from_bytes(row) | rng.getrandbits(8 * width) & high_bits)
        .to_bytes(width)
        .decode("latin-1")
        .translate(table)
        for row in mask
    ]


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


def _wall_in(mask: Mask, place: Place) -> None:
    for y, x in _around(mask, place):
        mask[y][x] = WALL


def sizes_up_to(declared: GridFormat, cells: int) -> list[Place]:
    """The valid heights and widths, smallest area first."""
    sizes = [
        (height, width)
        for height in range(declared.height[0], min(declared.height[1], cells) + 1)
        for width in range(declared.width[0], min(declared.width[1], cells // height) + 1)
        if height * width >= len(_required(declared))
    ]
    return sorted(sizes, key=lambda size: size[0] * size[1])


def every_grid(declared: GridFormat, height: int, width: int) -> Iterator[Grid]:
    area = height * width
    for places in permutations(range(area), len(declared.once)):
        for filling in product(declared.plain, repeat=area - len(places)):
            cells = list(filling)
            for place, cell in sorted(zip(places, declared.once, strict=True)):
                cells.insert(place, cell)
            grid = tuple("".join(cells[start : start + width]) for start in range(0, area, width))
            if declared.accepts(grid):
                yield grid
