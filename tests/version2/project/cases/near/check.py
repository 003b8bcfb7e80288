import sys
from pathlib import Path

got, answer = (int(Path(path).read_text()) for path in sys.argv[2:4])
if abs(got - answer) == 1:
    print("points 0.5", file=sys.stderr)
    sys.exit(7)
sys.exit(got != answer)
