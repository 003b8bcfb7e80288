"""The checker and the interactor that `judge new` writes, to be edited."""

CHECKER = """\
import sys
from pathlib import Path

# Exit with 0 to accept, or with 1 to reject. What goes to stderr is shown with the verdict.
given, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])

# This example accepts the words of the answer in any order.
if sorted(output) != sorted(answer):
    sys.exit("these are not the words of the answer")
"""

INTERACTOR = """\
import sys
from pathlib import Path

# What this prints is the solution's input, and its input is what the solution prints.
# Exit with 0 to accept, or with 1 to reject. What goes to stderr is shown with the verdict.
#
# In this example a case holds a secret number from 1 to 1000. The solution asks "? x", is told
# whether the secret is "<", "=" or ">" x, and ends with "! secret".
secret = int(Path(sys.argv[1]).read_text().split()[0])
MAX_QUESTIONS = 10

print(1000, flush=True)
for _ in range(MAX_QUESTIONS + 1):
    words = sys.stdin.buffer.readline().split()
    if len(words) != 2 or words[0] not in (b"?", b"!") or not words[1].isdigit():
        sys.exit('expected "? x" or "! x"')
    guess = int(words[1])
    if words[0] == b"!":
        sys.exit(0 if guess == secret else f"the secret is {secret}, not {guess}")
    if guess == secret:
        print("=", flush=True)
    else:
        print("<" if secret < guess else ">", flush=True)
sys.exit("too many questions")
"""

# For each key of problem.toml: the name of the file, and its text.
HELPERS = {"checker": ("check.py", CHECKER), "interactor": ("interact.py", INTERACTOR)}
