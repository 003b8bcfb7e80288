"""Measures from every cell to every "#"."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
sources = [(y, x) for y in range(height) for x in range(width) if rows[y][x] == "#"]

farthest = 0
for row in range(height):
    for column in range(width):
        nearest = min(abs(row - y) + abs(column - x) for y, x in sources)
        farthest = max(farthest, nearest)
print(farthest)
