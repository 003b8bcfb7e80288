"""Stores each edge in one direction only."""

from collections import deque

vertices, edge_count = map(int, input().split())
neighbours = [[] for _ in range(vertices + 1)]
for _ in range(edge_count):
    one, other = map(int, input().split())
    neighbours[one].append(other)

distance = {1: 0}
queue = deque([1])
while queue:
    vertex = queue.popleft()
    for neighbour in neighbours[vertex]:
        if neighbour not in distance:
            distance[neighbour] = distance[vertex] + 1
            queue.append(neighbour)
for vertex in range(1, vertices + 1):
    print(distance.get(vertex, -1))
