"""Patterns of walls that break searches. Each is quick to make even at 2000x2000."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

OPEN, WALL = 0, 1
Mask = list[bytearray]


def _filled(height: int, width: int, cell: int) -> Mask:
    return [bytearray([cell]) * width for _ in range(height)]


@cache
def _walls_below(density: float) -> bytes:
    return bytes(byte < density * 256 for byte in range(256))


def _noise(rng: Random, size: int, density: float) -> bytearray:
    return bytearray(rng.randbytes(size).translate(_walls_below(density)))


def scattered(density: float, rng: Random, height: int, width: int) -> Mask:
    noise = _noise(rng, height * width, density)
    return [noise[start : start + width] for start in range(0, len(noise), width)]


def serpentine(rng: Random, height: int, width: int) -> Mask:
    mask = _filled(height, width, OPEN)
    for turn, y in enumerate(range(1, height, 2)):
        mask[y] = bytearray([WALL]) * width
        mask[y][0 if turn % 2 else -1] = OPEN
    return mask


def spiral(rng: Random, height: int, width: int) -> Mask:
    mask = _filled(height, width, WALL)
    for ring in range(0, (min(height, width) + 1) // 2, 2):
        bottom, right = height - 1 - ring, width - 1 - ring
        entry = max(0, ring - 2)
        mask[ring][entry : right + 1] = bytes(right + 1 - entry)
        for y in range(ring, bottom + 1):
            mask[y][right] = OPEN
        if bottom > ring + 1:
            mask[bottom][ring : right + 1] = bytes(right + 1 - ring)
        if right > ring + 1:
            for y in range(ring + 2, bottom + 1):
                mask[y][ring] = OPEN
    return mask


def maze(rng: Random, height: int, width: int) -> Mask:
    """Each junction opens either upward or leftward, which leaves one route between any two."""
    mask = _filled(height, width, WALL)
    mask[0] = bytearray(width)
    junctions, flip = (width + 1) // 2, bytes([WALL, OPEN]) + bytes(254)
    for y in range(2, height, 2):
        goes_left = _noise(rng, junctions, 0.5)
        goes_left[0] = False
        mask[y][::2] = bytes(junctions)
        mask[y - 1][::2] = goes_left
        mask[y][1 : 2 * junctions - 1 : 2] = goes_left[1:].translate(flip)
    return mask[::-1] if rng.random() < 0.5 else mask


def rooms(rng: Random, height: int, width: int) -> Mask:
    pitch = rng.randint(2, max(3, min(height, width) // 3))
    mask = _filled(height, width, OPEN)
    for y in range(height):
        if y % pitch == pitch - 1:
            mask[y] = _noise(rng, width, 1 - 1 / pitch)
        else:
            mask[y][pitch - 1 :: pitch] = _noise(rng, width // pitch, 1 - 1 / pitch)
    return mask


def chequered(rng: Random, height: int, width: int) -> Mask:
    return [(bytearray([OPEN, WALL]) * width)[y % 2 : y % 2 + width] for y in range(height)]


SHAPES: dict[str, Callable[[Random, int, int], Mask]] = {
    "open": partial(scattered, 0),
    "serpentine": serpentine,
    "random": partial(scattered, 0.3),
    "full": partial(scattered, 1),
    "maze": maze,
    "chequered": chequered,
    "sparse": partial(scattered, 0.12),
    "spiral": spiral,
    "dense": partial(scattered, 0.5),
    "rooms": rooms,
    "nearly-full": partial(scattered, 0.85),
}
