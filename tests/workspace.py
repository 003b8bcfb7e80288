"""Driving the real `judge` command in a scratch project."""

import fcntl
import json
import os
import pty
import select
import shutil
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from forked_judge import run_forked

from judge.errors import pasteable

REPOSITORY = Path(__file__).resolve().parent.parent
JUDGE = [sys.executable, "-m", "judge"]
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
SUM_CASES = {"cases/sum/1.in": "1 2\n", "cases/sum/1.out": "3\n"}
GRID = '[grid]\ncells = ".#SG"\nonce = "SG"\nwall = "#"\n'
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
_MAX_LOGGED = 5000
# Set by .ci/run, where every tool is installed and a skip would hide a fault.
_NO_SKIPS = "TESTS_MAY_NOT_SKIP" in os.environ


def skip_unless(condition, reason):
    return pytest.mark.skipif(not condition and not _NO_SKIPS, reason=reason)


def needs(tool):
    return skip_unless(shutil.which(tool), f"{tool} is not installed")


def sum_cases(count, folder="cases/sum"):
    return {
        f"{folder}/{number}.{kind}": text
        for number in range(1, count + 1)
        for kind, text in (("in", f"{number} 1\n"), ("out", f"{number + 1}\n"))
    }


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def text(self):
        """All that was printed, on one line, so that wrapping cannot break a match."""
        return " ".join((self.out + self.err).split())

    @property
    def saved(self):
        return json.loads(self.out)


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def temporary(self):
        return self.root.parent / "tmp"

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            if content[:2] == "#!":
                path.chmod(0o755)
        return self

    def copy(self, *names):
        """Take files or folders from the repository."""
        for name in names:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            copy = shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy
            copy(REPOSITORY / name, self.root / name)
        return self

    def read(self, name):
        return (self.root / name).read_text()

    def snapshot(self):
        return {
            str(path.relative_to(self.root)): path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_file()
        }

    def judge(self, *words, stdin="", cwd=".", **environment):
        words, folder, env = list(map(str, words)), self.root / cwd, os.environ | environment
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        # Python reads its own variables only as it starts.
        if sys.platform != "linux" or any(name.startswith("PYTHON") for name in env):
            done = subprocess.run(
                [*JUDGE, *words], cwd=folder, env=env, input=stdin, capture_output=True, timeout=100
            )
            code, out, err = done.returncode, done.stdout, done.stderr
        else:
            code, out, err = run_forked(words, folder, env, stdin)
        outcome = Outcome(code, out.decode(), err.decode())
        _log(words, outcome)
        assert f'File "{REPOSITORY}/judge/' not in outcome.out + outcome.err, outcome.err
        return outcome

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([*JUDGE, *words], cwd=self.root, **pipes | options)

    def result(self, *words, **environment):
        """The first solution's result from `judge run`."""
        outcome = self.judge("run", *words, "--json", "-", **environment)
        assert outcome.out and outcome.saved["results"], outcome.err
        return outcome.saved["results"][0]

    def case(self, *words, **environment):
        return self.result(*words, **environment)["cases"][0]

    def verdict(self, *words, **environment):
        return self.result(*words, **environment)["verdict"]

    def refusal(self, *words, **options):
        """The message of a command that must exit with 2."""
        outcome = self.judge(*words, **options)
        assert outcome.code == 2, outcome
        return outcome.text

    @contextmanager
    def terminal(self, *words, **environment):
        """The command on an 80x24 terminal."""
        near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        env = os.environ | {"TERM": "xterm-256color"} | environment
        with self.start(*words, stdin=far, stdout=far, stderr=far, env=env) as process:
            os.close(far)
            try:
                yield Terminal(near, process)
            finally:
                process.kill()
                os.close(near)


def _log(words, outcome):
    """pytest shows this if the test fails, whatever the assertion says."""
    print(f"$ {pasteable('judge', *words)}  # exits with {outcome.code}")
    for text in filter(None, (outcome.out, outcome.err)):
        print(text if len(text) <= _MAX_LOGGED else f"{text[:_MAX_LOGGED]}…")


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process = descriptor, process

    def type(self, text):
        for start in range(0, len(text), 1000):
            os.write(self.descriptor, text[start : start + 1000].encode())

    def read(self, until=None):
        """What is printed up to some text, or to the end."""
        seen = b""
        with suppress(OSError):
            while until is None or until.encode() not in seen:
                assert select.select([self.descriptor], [], [], 20)[0], seen
                seen += os.read(self.descriptor, 1 << 16)
        return seen.decode().replace("\r\n", "\n")


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return value


def processes_in(folder):
    """The live processes whose working directory is inside the folder."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with suppress(OSError):
            if os.readlink(link).startswith(str(folder)):
                found.append(int(link.parent.name))
    return found
