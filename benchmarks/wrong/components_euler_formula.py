"""Counts cells - edges + squares, which forgets that a region can enclose a wall."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
roads = {(y, x) for y in range(height) for x in range(width) if rows[y][x] == "."}

edges = sum(((y + 1, x) in roads) + ((y, x + 1) in roads) for y, x in roads)
squares = sum({(y + 1, x), (y, x + 1), (y + 1, x + 1)} <= roads for y, x in roads)
print(len(roads) - edges + squares)
