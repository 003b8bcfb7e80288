"""A scratch folder with this checkout and its peers installed, and a stopwatch."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORES = str(len(os.sched_getaffinity(0)))
PEERS = ("online-judge-tools", "setuptools", "BAPCtools")
_UNSET = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "CI", "GITHUB_ACTIONS")
Row = tuple[str, str, str, str, str]  # Work, judge, peer, result, target.


@dataclass(frozen=True)
class Lab:
    folder: Path
    repeats: int
    seed: int

    @property
    def python(self) -> str:
        """A bare environment on the real interpreter. Every tool runs solutions with it."""
        return str(self.folder / "bare/bin/python3")

    @property
    def judge(self) -> str:
        return str(self.folder / "judge/bin/judge")

    def peer(self, name: str) -> str:
        return str(self.folder / "peers/bin" / name)

    def install(self) -> None:
        for name, packages in (("bare", ()), ("peers", PEERS), ("judge", (f"{ROOT}[test]",))):
            home = self.folder / name
            if not home.exists():
                bare = [] if packages else ["--without-pip"]
                subprocess.run([sys.executable, "-m", "venv", *bare, home], check=True)
                if packages:
                    self.run([home / "bin/pip", "install", *packages], ROOT)
        pip = self.folder / "judge/bin/pip"
        self.run([pip, "install", ROOT], ROOT)  # Its dependencies may have changed.
        self.run([pip, "install", "--force-reinstall", "--no-deps", ROOT], ROOT)

    @property
    def environment(self) -> dict[str, str]:
        return {
            **{name: value for name, value in os.environ.items() if name not in _UNSET},
            "VIRTUAL_ENV": str(self.folder / "bare"),
            "PATH": f"{self.folder}/bare/bin:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(self.folder / "cache"),
        }

    def workspace(self, name: str, files: dict[str, str]) -> Path:
        home = self.folder / "work" / name
        for path, text in files.items():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(text)
        return home

    def run(self, command: list | str, cwd: Path, codes: tuple[int, ...] = (0,)) -> str:
        """Its stdout. A wrong exit code stops the benchmark: a failed run's time means nothing."""
        done = subprocess.run(
            command,
            cwd=cwd,
            env=self.environment,
            shell=isinstance(command, str),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode not in codes:
            sys.exit(f"{command} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout

    def race(self, *contenders: Callable[[], object], repeats: int | None = None) -> list[float]:
        """Median seconds of each, after a warm-up. They take turns, so drift hits all alike."""
        times: list[list[float]] = [[] for _ in contenders]
        for _ in range(1 + (repeats or self.repeats)):
            for record, contender in zip(times, contenders, strict=True):
                record.append(timed(contender))
        return [statistics.median(record[1:]) for record in times]

    def gnu_time(self, command: list, cwd: Path) -> tuple[float, float]:
        """CPU milliseconds and peak MiB."""
        report = self.folder / "time.txt"
        words = " ".join(f"'{word}'" for word in command)
        self.run(f"/usr/bin/time -o {report} -f '%U %S %M' {words}", cwd)
        user, system, kib = map(float, report.read_text().split())
        return (user + system) * 1000, kib / 1024


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def versus(work: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    return work, f"{ours:.3f} s", f"{peer} {theirs:.2f} s", f"{theirs / ours:.1f}x", target
