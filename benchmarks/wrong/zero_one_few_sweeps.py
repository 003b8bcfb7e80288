"""Relaxes the grid forwards and backwards twice, instead of until nothing changes."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

broken = [[height * width] * width for _ in range(height)]
broken[start[0]][start[1]] = 0
order = [(row, column) for row in range(height) for column in range(width)]
for _ in range(4):
    for row, column in order:
        cost = rows[row][column] == "#"
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= y < height and 0 <= x < width:
                broken[row][column] = min(broken[row][column], broken[y][x] + cost)
    order.reverse()
print(broken[goal[0]][goal[1]])
