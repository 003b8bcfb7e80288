"""How many wrong programs the cases of `judge generate` catch, without having seen them.

    python -m benchmarks.generating [--seed N]
    python -m benchmarks.generating FOLDER [--problems N] [--seed N]

The first form uses `benchmarks/wrong`. In the second, FOLDER has a folder for each problem, with
its samples and a `problem.toml` that has a format in `test/`, and real submissions in
`pairs/*/wrong.py` and `pairs/*/fixed.py`. The first pair's fix is the reference. Its own wrong
program is not counted, since that is nearly a mutant of the reference.
"""

import argparse
import contextlib
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.lab import ROOT
from judge.errors import JudgeError
from judge.formats.generate.generator import Generator
from judge.formats.generate.sizes import sizes
from judge.formats.generate.style import Style
from judge.grading.options import Options
from judge.grading.oracle import oracle_for
from judge.grading.session import Session
from judge.problem.model import Case
from judge.problem.overrides import Overrides
from judge.search.candidate import Candidate
from judge.search.stock import generated_cases
from judge.search.trial import Fate, Trial, answered, prepare_solution, result_on, smallest_first

UNIFORM_VALUES = 20_000  # The most in one uniform case. At the bounds the run would take hours.
WRONG = ("WA", "RE")


class UniformRandom(Random):
    """It declines every pattern, so that only the plain uniform draws are left."""

    def choice(self, options):
        plain = [one for one in ("random", "unordered") if one in options]
        return plain[0] if plain else super().choice(options)


def uniform_sizes(plan, step, style, values, lows, highs):
    tops = sizes(plan, step, replace(style, fills_budget=True), values, lows, highs)
    return [style.rng.randint(low, max(low, top)) for low, top in zip(lows, tops, strict=True)]


class UniformGenerator(Generator):
    def make(self, size, index):
        with patch("judge.formats.generate.draft.sizes", uniform_sizes):
            return super().make(size, index)

    def _style(self, rng, size, index, family):
        return Style(UniformRandom(rng.random()), "random", UNIFORM_VALUES, loyalty=1)


def generate(home: Path, *words: str) -> tuple[float, float]:
    """Seconds by the clock, and of the CPU."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "judge", "generate", *words]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        print(f"  {home.name}: {done.stderr.strip()[:200]}", file=sys.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - began, sum(after[:2]) - sum(before[:2])


def generated_smallest_first(problem) -> list[Case]:
    generated = set(generated_cases(problem))
    return [case for case in smallest_first(problem) if case in generated]


def own_wrong_solutions(scratch: Path, seed: int) -> None:
    wrong = sorted((ROOT / "benchmarks/wrong").glob("*.py"))
    caught = 0
    for folder in sorted((ROOT / "cases").iterdir()):
        name = folder.name
        paths = [path for path in wrong if path.stem.startswith(f"{name}_")]
        if not paths:
            continue
        home = scratch / name
        for path in (folder / "problem.toml", *folder.glob("sample-1.*")):
            copy(path, home / "cases" / name)
        copy(ROOT / f"solutions/{name}.py", home / "solutions")
        seconds, cpu = generate(home, name, "--seed", str(seed))
        print(f"{name}: generated in {seconds:.0f} s ({cpu:.0f} s of CPU)", flush=True)
        with contextlib.chdir(home), Session(Options(jobs=1)) as session:
            problem = session.problems.named(name)
            cases = generated_smallest_first(problem)
            for path in paths:
                solution = prepare_solution(session, copy(path, home / "solutions"), problem)
                results = (result_on(session.worker, solution, one) for one in cases)
                failure = next((result for result in results if result.failed), None)
                caught += bool(failure)
                told = f"{failure.verdict} on {failure.name}" if failure else "missed"
                print(f"  {path.stem}: {told}", flush=True)
    print(f"caught {caught} of {len(wrong)} (target: all)")


def copy(path: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(path, folder))


def uniform_cases(session: Session, problem, count: int, seed: int) -> Iterator[Trial]:
    format, oracle = problem.settings.format, oracle_for(session, problem)
    generator = UniformGenerator(format, seed=seed)
    timeouts = 0
    with contextlib.suppress(JudgeError):
        for index in range(count):
            text = generator.make("medium", index).text
            trial = answered(session.worker, oracle, Candidate(text))
            if trial.fate == Fate.USABLE:
                yield trial
            timeouts += trial.fate == Fate.REFERENCE_TOO_SLOW
            if timeouts == 2:  # The reference is too slow for inputs of this size.
                return


def caught_by(
    session: Session, problem, pairs: list[Path], inputs: Iterable[Case | Trial]
) -> set[Path]:
    """A failure counts if the program's own fix passes, and no other fix disagrees."""
    fixes = {pair: prepare_solution(session, pair / "fixed.py", problem) for pair in pairs}
    left = {pair: prepare_solution(session, pair / "wrong.py", problem) for pair in pairs}
    timeouts, caught = Counter(), set()
    for given in inputs:
        for pair, wrong in list(left.items()):
            verdict = result_on(session.worker, wrong, given).verdict
            timeouts[pair] += verdict == "TLE"
            if verdict in WRONG:
                theirs = {
                    one: result_on(session.worker, fixes[one], given).verdict for one in pairs
                }
                if theirs[pair] == "AC" and not set(theirs.values()) & set(WRONG):
                    caught.add(pair)
            if pair in caught or timeouts[pair] == 2:
                del left[pair]
        if not left:
            break
    return caught


def hidden_bugs(scratch: Path, folder: Path, most: int, seed: int) -> None:
    sources = [path for path in sorted(folder.iterdir()) if len(list(path.glob("pairs/*"))) > 1]
    total = ours = uniform = 0
    for number, source in enumerate(Random(seed).sample(sources, len(sources))[:most], 1):
        home = Path(shutil.copytree(source, scratch / source.name))
        first, *pairs = sorted(home.glob("pairs/*"))
        reference = first / "fixed.py"
        generate(home, "test", "--against", str(reference), "--force", "--seed", str(seed))
        overrides = Overrides(reference=reference)
        with contextlib.chdir(home), Session(Options(jobs=1), overrides=overrides) as session:
            problem = session.problems.named("test")
            cases = generated_smallest_first(problem)
            ours += len(caught_by(session, problem, pairs, cases))
            baseline = uniform_cases(session, problem, len(cases) or 40, seed)
            uniform += len(caught_by(session, problem, pairs, baseline))
        total += len(pairs)
        shutil.rmtree(home)
        print(
            f"{number} problems, {total} bugs: generated cases catch {ours} ({ours / total:.0%}), "
            f"as many uniform ones {uniform} ({uniform / total:.0%})",
            flush=True,
        )
    print("targets: 75%, and at most half as many misses as the uniform cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--problems", type=int, help="take a random sample of this size")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.folder:
            hidden_bugs(Path(scratch), arguments.folder, arguments.problems, arguments.seed)
        else:
            own_wrong_solutions(Path(scratch), arguments.seed)


if __name__ == "__main__":
    main()
