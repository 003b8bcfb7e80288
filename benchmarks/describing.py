"""How many statements `judge.describe` reads, and how often it infers the same lines from samples.

    python -m benchmarks.describing FOLDER [PATTERN] [--list]

FOLDER has a folder for each problem, which holds its statement in one or more files (`.html`,
`.md` or `.txt`). Files with the same name are counted together. PATTERN is a regular expression
that chooses problems by name. Interactive problems are left out.

To see whether a restriction is noticed outside the Constraints, each constraint in words is also
moved, alone, to the start of the story. It is noticed if the format gains a rule or a `?` line.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge.describe.document.sections import read_sections
from judge.describe.inference import infer_format
from judge.describe.layout.input_block.fitting import read_input_block
from judge.describe.rules.accounting import format_of
from judge.describe.statement import read_statement
from judge.errors import JudgeError
from judge.formats.input.validator import parse_input
from judge.formats.model import LayoutLine
from judge.formats.parser import parse_format


def shape(format):
    """The lines without their names, and without what cases cannot show.

    An array or a repetition of fixed length is written out, and kinds of query that have the same
    number of values count as one line.
    """
    numbers = {}

    def count(expr):
        if expr is None:
            return "to end"
        if expr.op == "name":
            return ("value", numbers[expr.value])
        return expr.value if expr.op == "constant" else (expr.op, *map(count, expr.args))

    def values(items, place):
        found = []
        for item in items:
            numbers[item.name] = (*place, len(found))
            length = count(item.length) if item.length else 1
            found += ["value"] * length if isinstance(length, int) else [length]
        return found

    def block(nodes, place):
        found = []
        for node in nodes:
            here = (*place, len(found))
            if isinstance(node, LayoutLine):
                found.append({tuple(values(items, here)) for items in node.alternatives})
            elif isinstance(count(node.times), int):
                found += block(node.body, here) * count(node.times)
            else:
                found.append((count(node.times), block(node.body, here)))
        return found

    return block(format.layout, ())


def moved_constraints(sections, cases):
    """For each constraint in words that the story does not repeat, whether it is noticed there."""

    def lines(sections):
        read_layout = partial(read_input_block, sections, cases)
        return set(format_of(sections, read_layout, cases, []).splitlines())

    whole = lines(sections)
    for constraint in sections.constraints:
        if not re.search("[a-z]{3}|[ぁ-ん]", constraint.text) or constraint.text.endswith(":"):
            continue
        others = tuple(other for other in sections.constraints if other is not constraint)
        without = replace(sections, constraints=others)
        moved = replace(without, story=(replace(constraint, kind="text"), *sections.story))
        with suppress(JudgeError):
            if not whole <= lines(without):
                yield constraint.text, lines(moved) != lines(without)


def measure(problem, tallies, seconds, report):
    paths = sorted(path for path in problem.iterdir() if path.suffix in (".html", ".md", ".txt"))
    paths.sort(key=lambda path: path.suffix != ".html")  # samples are surest in HTML
    if not paths:
        return
    samples = read_sections(paths[0].read_text()).samples
    cases = [(f"sample {number}", sample.input) for number, sample in enumerate(samples, 1)]
    results = {}
    for path in paths:
        start = time.process_time()
        try:
            statement = read_statement(path.read_text())
            if statement.is_interactive:
                return
            format = parse_format(statement.format, path.name)
            for name, text in cases:
                parse_input(format, text, name)
            results[path.name] = format
        except JudgeError as error:
            report(f"{problem.name}/{path.name}: {error}")
            results[path.name] = None
        seconds["statement"].append(time.process_time() - start)
    for name, format in results.items():
        tallies[name].update(
            problems=1, fits=bool(format), whole=bool(format and not format.unchecked)
        )
        if format and name.endswith(".html"):
            sections = read_sections((problem / name).read_text())
            for text, is_noticed in moved_constraints(sections, cases):
                tallies[name].update(moved=1, noticed=is_noticed)
                if not is_noticed:
                    report(f"{problem.name}/{name}: not noticed in the story: {text}")
    stated = next(filter(None, results.values()), None)
    if stated:
        start = time.process_time()
        try:
            inferred = infer_format(cases)
            seconds["inference"].append(time.process_time() - start)
            is_right = shape(parse_format(inferred, "inferred")) == shape(stated)
        except JudgeError:
            inferred, is_right = "", False
        tallies["samples"].update(problems=1, right=is_right)
        if not is_right:
            lines = (text.partition("\n\n")[0] for text in (inferred, stated.text))
            report("{}: inferred {!r}, stated {!r}".format(problem.name, *lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--list", action="store_true", help="print each miss")
    options = parser.parse_args()
    tallies, seconds = defaultdict(Counter), defaultdict(list)
    for problem in sorted(options.folder.iterdir()):
        if problem.is_dir() and re.search(options.pattern, problem.name):
            measure(problem, tallies, seconds, print if options.list else lambda miss: None)
    inferred = tallies.pop("samples", None)
    print("| statement | problems | fits every sample | no `?` line |\n|---|---|---|---|")
    for name, tally in sorted(tallies.items()):
        fits, whole = (tally[key] / tally["problems"] for key in ("fits", "whole"))
        print(f"| {name} | {tally['problems']} | {fits:.1%} | {whole:.1%} |")
    print()
    for name, tally in sorted(tallies.items()):
        if tally["moved"]:
            share = tally["noticed"] / tally["moved"]
            print(f"Constraints noticed in the story, {name}: {share:.1%} of {tally['moved']}")
    if inferred:
        share = inferred["right"] / inferred["problems"]
        print(f"The right lines from the samples alone: {share:.1%} of {inferred['problems']}")
    for job, times in seconds.items():
        times.sort()
        print(f"CPU time, {job}: median {times[len(times) // 2]:.3f} s, longest {times[-1]:.3f} s")


if __name__ == "__main__":
    main()
