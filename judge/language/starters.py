"""The starter solutions that `judge new` and `judge listen` write."""

PYTHON = """\
def main() -> None:
    print(input())


if __name__ == "__main__":
    main()
"""
PYTHON_GRID = """\
def main() -> None:
    height, width = map(int, input().split())
    grid = [input() for _ in range(height)]
    print(sum(row.count(".") for row in grid))


if __name__ == "__main__":
    main()
"""
C = "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n"
CPP = "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n}\n"
CPP_GRID = """\
#include <bits/stdc++.h>
using namespace std;

int main() {
    int height, width;
    cin >> height >> width;
    vector<string> grid(height);
    for (string& row : grid) cin >> row;
}
"""
RUST = "fn main() {\n}\n"
JAVA = "public class Main {\n    public static void main(String[] args) {\n    }\n}\n"
JAVASCRIPT = 'const input = require("fs").readFileSync(0, "utf8");\n'
