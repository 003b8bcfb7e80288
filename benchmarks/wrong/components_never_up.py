"""Never fills upwards, reasoning that the scan has already been there."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]

seen = [[False] * width for _ in range(height)]
regions = 0
for top in range(height):
    for left in range(width):
        if rows[top][left] == "#" or seen[top][left]:
            continue
        regions += 1
        seen[top][left] = True
        stack = [(top, left)]
        while stack:
            row, column = stack.pop()
            for y, x in ((row + 1, column), (row, column - 1), (row, column + 1)):
                if 0 <= y < height and 0 <= x < width and rows[y][x] == "." and not seen[y][x]:
                    seen[y][x] = True
                    stack.append((y, x))
print(regions)
