"""Recurses once for each level of the search, which a long path does not allow."""

vertices, edge_count = map(int, input().split())
neighbours = [[] for _ in range(vertices + 1)]
for _ in range(edge_count):
    one, other = map(int, input().split())
    neighbours[one].append(other)
    neighbours[other].append(one)

distance = {}


def search(level, depth):
    distance.update(dict.fromkeys(level, depth))
    beyond = {other for vertex in level for other in neighbours[vertex] if other not in distance}
    if beyond:
        search(beyond, depth + 1)


search({1}, 0)
for vertex in range(1, vertices + 1):
    print(distance.get(vertex, -1))
