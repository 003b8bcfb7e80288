"""Shapes of trees and graphs. Within a shape, vertices count from 0."""

from collections.abc import Callable, Sequence
from itertools import combinations, compress
from random import Random

from judge.formats.generate.numbers import uniform
from judge.formats.generate.sequences import shuffled
from judge.formats.generate.steps import PairRule
from judge.formats.generate.style import Style, Unmet

Edge = tuple[int, int]

# The parent of a vertex, given a number from 0 up to 1 and the size. It is an earlier vertex.
TREES: dict[str, Callable[[int, float, int], int]] = {
    "path": lambda vertex, chance, size: vertex - 1,
    "star": lambda vertex, chance, size: 0,
    "random-tree": lambda vertex, chance, size: int(chance * vertex),
    "caterpillar": lambda vertex, chance, size: (vertex - 1) // 2 * 2,
    "binary-tree": lambda vertex, chance, size: (vertex - 1) // 2,
    "broom": lambda vertex, chance, size: min(vertex - 1, size // 2),
    "spider": lambda vertex, chance, size: max(0, vertex - 3),
}
GRAPHS = (*TREES, "random-graph", "cycles")
_USUAL_TREES = (*TREES, *["random-tree"] * 5)
_USUAL_GRAPHS = (*GRAPHS, *["random-graph"] * 14, "cycles")


def edges(
    style: Style, vertices: range, count: int, rules: set[PairRule]
) -> tuple[list[int], list[int]]:
    """The two ends of that many edges, which keep the rules."""
    rng, first, size = style.rng, vertices.start, max(0, vertices.stop - vertices.start)
    is_connected = bool(rules & {"tree", "connected"})
    is_directed = "distinct" in rules and not rules & {"simple", "acyclic", "tree"}
    possible = size * (size - 1) // (1 if is_directed else 2)
    may_repeat = not rules & {"simple", "distinct", "tree"}
    if (count > possible and not (may_repeat and size > 1)) or (is_connected and count < size - 1):
        raise Unmet
    shape = style.choose(GRAPHS, _USUAL_TREES if is_connected else _USUAL_GRAPHS)
    if is_connected and shape not in TREES:
        shape = "path" if shape == "cycles" else "random-tree"
    used = size if is_connected else min(size, rng.choice((count + 1, 2 * count + 2)))
    made = _skeleton(rng, shape, used, count)
    if len(made) < count:
        made = _filled(rng, dict.fromkeys(made), used, count, is_directed)
        made += rng.choices(made, k=count - len(made))
    labels: Sequence[int] = range(first, first + used)
    if rng.random() < 0.7:
        labels = shuffled(rng, list(labels)) if used == size else _some(rng, vertices, used)
        made = shuffled(rng, made)
    us, vs = [labels[u] for u, _ in made], [labels[v] for _, v in made]
    if "acyclic" not in rules and not is_directed and rng.random() < 0.6:
        for place in compress(range(count), rng.randbytes(count).translate(bytes([0, 1]) * 128)):
            us[place], vs[place] = vs[place], us[place]
    return us, vs


def rooted_tree(
    style: Style, labels: list[int], *, may_relabel: bool, keeps_root: bool
) -> tuple[list[int], list[int]]:
    """The parent and the child of each edge. Unless relabelled, a parent has the earlier label."""
    rng = style.rng
    made = _skeleton(rng, style.choose(TREES, _USUAL_TREES), len(labels), len(labels) - 1)
    if rng.random() < 0.7:
        made = shuffled(rng, made)
        if may_relabel:
            labels = labels[:1] + shuffled(rng, labels[1:]) if keeps_root else shuffled(rng, labels)
    return [labels[parent] for parent, _ in made], [labels[child] for _, child in made]


def _skeleton(rng: Random, shape: str, size: int, count: int) -> list[Edge]:
    if shape in TREES:
        parent, chance = TREES[shape], rng.random
        return [(parent(one, chance(), size), one) for one in range(1, min(size, count + 1))]
    made = []
    if shape == "cycles":
        length = rng.choice((3, 4, 5, max(3, min(size, count))))
        for start in range(0, size - length + 1, length):
            made += [(vertex, vertex + 1) for vertex in range(start, start + length - 1)]
            made.append((start, start + length - 1))
    return made[:count]


def _filled(
    rng: Random, chosen: dict[Edge, None], size: int, count: int, is_directed: bool
) -> list[Edge]:
    """With different edges added, up to the count or until there are no more."""
    if len(chosen) < count and size * size < 8 * count:
        pairs = list(combinations(range(size), 2))
        if is_directed:
            pairs += [pair[::-1] for pair in pairs]
        unused = [pair for pair in pairs if pair not in chosen]
        return [*chosen, *rng.sample(unused, min(len(unused), count - len(chosen)))]
    while len(chosen) < count:
        us, vs = (uniform(rng, 0, size - 1, count - len(chosen)) for _ in range(2))
        for u, v in zip(us, vs, strict=True):
            if u != v:
                chosen[(u, v) if is_directed or u < v else (v, u)] = None
    return list(chosen)


def _some(rng: Random, vertices: range, count: int) -> list[int]:
    return rng.sample(vertices[: 1 << 62], count)  # Python cannot take the length of more.
