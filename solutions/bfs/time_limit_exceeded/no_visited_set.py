"""Keeps no visited set, so every level walks over the earlier cells again."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

frontier = {start}
for distance in range(height * width):
    if goal in frontier:
        print(distance)
        break
    frontier = {
        (y, x)
        for row, column in frontier
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#"
    }
else:
    print(-1)
