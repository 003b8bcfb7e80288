"""A* that closes a cell when it is pushed, so a shorter way to it is ignored."""

from heapq import heappop, heappush

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = {start: 0}
heap = [(0, start)]
while heap and goal not in distance:
    _, (row, column) = heappop(heap)
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            estimate = distance[y, x] + abs(goal[0] - y) + abs(goal[1] - x)
            heappush(heap, (estimate, (y, x)))
print(distance.get(goal, -1))
