"""Takes the newest vertex from the queue, not the oldest, so it finds longer paths first."""

vertices, edge_count = map(int, input().split())
neighbours = [[] for _ in range(vertices + 1)]
for _ in range(edge_count):
    one, other = map(int, input().split())
    neighbours[one].append(other)
    neighbours[other].append(one)

distance = {1: 0}
stack = [1]
while stack:
    vertex = stack.pop()
    for neighbour in neighbours[vertex]:
        if neighbour not in distance:
            distance[neighbour] = distance[vertex] + 1
            stack.append(neighbour)
for vertex in range(1, vertices + 1):
    print(distance.get(vertex, -1))
