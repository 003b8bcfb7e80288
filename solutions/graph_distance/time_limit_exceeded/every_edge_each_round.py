"""Goes through all the edges once for each level of the search: O(NM) on a long path."""

vertices, edge_count = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(edge_count)]
edges += [(other, one) for one, other in edges]

distance = {1: 0}
level = {1}
depth = 0
while level:
    depth += 1
    level = {other for one, other in edges if one in level and other not in distance}
    distance.update(dict.fromkeys(level, depth))
for vertex in range(1, vertices + 1):
    print(distance.get(vertex, -1))
