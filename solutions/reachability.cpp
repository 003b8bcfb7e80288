// Which cells a search from the top-left corner examines, and whether it reaches the goal.
//
// Each cell gets a digit: 0 never examined, 1 examined and open, 2 examined and blocked.
// No digit depends on the order of the search, so a queue prints what recursion would,
// without needing a deep stack.
//
// Cost: O(HW) time and memory.

#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

using Grid = std::vector<std::string>;

Grid examined_cells(const Grid& rows) {
    constexpr std::pair<int, int> steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int height = static_cast<int>(rows.size());
    const int width = static_cast<int>(rows[0].size());
    Grid digits(rows.size(), std::string(rows[0].size(), '0'));

    digits[0][0] = '1';  // even when blocked, until a neighbour looks back at it
    std::queue<std::pair<int, int>> queue;
    queue.emplace(0, 0);
    while (!queue.empty()) {
        const auto [row, column] = queue.front();
        queue.pop();
        if (row == height - 1 && column == width - 1) continue;  // the goal is never expanded
        for (const auto& [down, right] : steps) {
            const int y = row + down, x = column + right;
            if (y < 0 || y >= height || x < 0 || x >= width) continue;
            if (rows[y][x] == 'x') {
                digits[y][x] = '2';
            } else if (digits[y][x] == '0') {
                digits[y][x] = '1';
                queue.emplace(y, x);
            }
        }
    }
    return digits;
}

[[noreturn]] void reject(const std::string& reason) {
    std::cerr << "bad input: " << reason << '\n';
    std::exit(1);
}

Grid read_grid() {
    int height = 0, width = 0;
    if (!(std::cin >> height >> width)) reject("the first line must be H W");
    if (height < 1 || width < 1) reject("H and W must be at least 1");
    Grid rows;
    for (std::string row; std::cin >> row;) {
        if (std::ssize(row) != width || row.find_first_not_of("ox") != std::string::npos) {
            reject("row " + std::to_string(rows.size() + 1) + " must be " +
                   std::to_string(width) + " characters out of ox");
        }
        rows.push_back(row);
    }
    if (std::ssize(rows) != height) {
        reject("expected " + std::to_string(height) + " rows, got " + std::to_string(rows.size()));
    }
    return rows;
}

int main() {
    std::ios::sync_with_stdio(false);
    const Grid digits = examined_cells(read_grid());
    std::cout << "seen\n";
    for (const std::string& row : digits) std::cout << row << '\n';
    std::cout << "結果 : " << (digits.back().back() == '1' ? "成功" : "失敗") << '\n';
}
