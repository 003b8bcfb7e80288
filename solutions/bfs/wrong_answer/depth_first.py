"""Takes cells from a stack, so the first way found need not be the shortest."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = [[-1] * width for _ in range(height)]
distance[start[0]][start[1]] = 0
stack = [start]
while stack:
    row, column = stack.pop()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and distance[y][x] == -1:
            distance[y][x] = distance[row][column] + 1
            stack.append((y, x))
print(distance[goal[0]][goal[1]])
