"""Sweeps the grid twice with distances in bytes, taking 255 for infinity."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
distance = [bytearray(0 if cell == "#" else 255 for cell in row) for row in rows]

for _ in range(2):
    for y, line in enumerate(distance):
        for x in range(width):
            if y:
                line[x] = min(line[x], distance[y - 1][x] + 1)
            if x:
                line[x] = min(line[x], line[x - 1] + 1)
    distance = [line[::-1] for line in reversed(distance)]
print(max(map(max, distance)))
