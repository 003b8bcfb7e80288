"""The least number of edges from vertex 1 to each vertex of an undirected graph, or -1.

Breadth-first search. The queue is a plain list that grows while it is read: a vertex
enters it once, when its distance is set, so nothing ever needs to be taken out.

Cost: O(N + M) time and memory.
"""

import sys

UNREACHED = -1
Edge = tuple[int, int]


def distances(vertices: int, edges: list[Edge]) -> list[int]:
    """Return the distance from vertex 1 to each of the vertices 1 to `vertices`."""
    neighbours: list[list[int]] = [[] for _ in range(vertices + 1)]
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)

    distance = [UNREACHED] * (vertices + 1)
    distance[1] = 0
    queue = [1]
    for vertex in queue:
        for neighbour in neighbours[vertex]:
            if distance[neighbour] == UNREACHED:
                distance[neighbour] = distance[vertex] + 1
                queue.append(neighbour)
    return distance[1:]


def parse_graph(text: str) -> tuple[int, list[Edge]]:
    """Return N and the edges, or raise ValueError saying what is wrong with the input."""
    words = text.split()
    if len(words) < 2 or not all(map(str.isdecimal, words)):
        raise ValueError("expected N and M, then the edges, all as whole numbers")
    vertices, edge_count, *ends = map(int, words)
    if vertices < 1:
        raise ValueError("N must be at least 1")
    if len(ends) != 2 * edge_count:
        raise ValueError(f"expected {edge_count} edges of two vertices each")
    if not all(1 <= end <= vertices for end in ends):
        raise ValueError(f"a vertex must be from 1 to {vertices}")
    return vertices, list(zip(ends[::2], ends[1::2], strict=True))


def main() -> None:
    try:
        vertices, edges = parse_graph(sys.stdin.buffer.read().decode("ascii", "replace"))
    except ValueError as error:
        sys.exit(f"bad input: {error}")
    print("\n".join(map(str, distances(vertices, edges))))


if __name__ == "__main__":
    main()
