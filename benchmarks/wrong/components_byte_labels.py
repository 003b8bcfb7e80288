"""Keeps each cell's region number in a byte."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]

label = [bytearray(width) for _ in range(height)]
regions = 0
for top in range(height):
    for left in range(width):
        if rows[top][left] == "#" or label[top][left]:
            continue
        regions += 1
        label[top][left] = regions
        stack = [(top, left)]
        while stack:
            row, column = stack.pop()
            for y, x in (
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            ):
                if 0 <= y < height and 0 <= x < width and rows[y][x] == "." and not label[y][x]:
                    label[y][x] = regions
                    stack.append((y, x))
print(regions)
