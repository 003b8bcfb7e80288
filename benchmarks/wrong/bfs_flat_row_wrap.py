"""Flattens the grid without padding, so the end of a row touches the start of the next."""

from collections import deque

height, width = map(int, input().split())
cells = "".join(input() for _ in range(height))

distance = [-1] * len(cells)
distance[cells.index("S")] = 0
queue = deque([cells.index("S")])
while queue:
    cell = queue.popleft()
    for neighbour in (cell - width, cell + width, cell - 1, cell + 1):
        if 0 <= neighbour < len(cells) and cells[neighbour] != "#" and distance[neighbour] == -1:
            distance[neighbour] = distance[cell] + 1
            queue.append(neighbour)
print(distance[cells.index("G")])
