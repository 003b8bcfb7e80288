"""Where every candidate comes from: the problem's format and cases, or the user's generator."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from judge.errors import JudgeError, shown
from judge.formats.generate.bounds import Bound, reaching
from judge.formats.generate.generator import CannotGenerate, Generated, Generator, Size
from judge.formats.generate.style import Hints
from judge.formats.input.validator import InputError, parse_input
from judge.formats.input.writer import write_input
from judge.formats.model import Format, Rule, Values
from judge.formats.parser import parse_format
from judge.formats.summary import describe_size, leading_count
from judge.grading import helpers
from judge.grading.options import Options
from judge.grading.session import Session
from judge.language.source import read_source
from judge.problem.model import Case, Problem
from judge.problem.reading import as_input, read_input
from judge.process.worker import Worker
from judge.search.candidate import Candidate, Origin, text_of
from judge.search.guesses import Guesses
lazy from judge.describe.inference import infer_format

_MAX_SAMPLE_BYTES, _MAX_SAMPLES = 200_000, 40
_MAX_BYTES_TO_EDIT = 400
_GROWTH_OF_LARGER = 6  # Times as many values as a large input has.
_SIZES: dict[Origin, Size] = {
    Origin.TINY: "tiny",
    Origin.SMALL: "small",
    Origin.MEDIUM: "medium",
    Origin.LARGE: "large",
    Origin.MAX: "max",
}
# The sizes that take turns among the inputs that may break a guess.
_SIZES_PAST_GUESSES: dict[Origin, tuple[Size, ...]] = {
    Origin.LOOSENED: ("tiny", "tiny", "small"),
    Origin.WIDENED: ("small", "small", "medium"),
    Origin.UNUSUAL: ("tiny", "tiny", "small"),
}

_MAX_SOURCE_CHARACTERS = 200_000
_MAX_HINTS = 60
_QUOTED = r""""([^"\s\\]{1,20})"|'([^'\s\\]{1,20})'"""
# Such as 675, 2e5, 10**9 and 1 << 30, in any language.
_NUMBER = r"(?<![\w.])([0-9]{1,19})(?:\s*(e|\*\*|<<)\s*([0-9]{1,2}))?(?![0-9.])"
_IN_EVERY_PROGRAM = {0, 1, 2, "__main__"}


class Supply:
    """Candidates from a format. Each depends only on the seed and on what was asked for."""

    def __init__(
        self, guesses: Guesses, samples: Sequence[Values], seed: int, hints: Hints | None = None
    ) -> None:
        self.guesses, self._samples = guesses, samples
        self.format = guesses.kept
        self._to_edit = [
            sample
            for sample in samples
            if len(write_input(self.format, sample)) <= _MAX_BYTES_TO_EDIT
        ]
        self._seed, self._hints = seed, hints or Hints()
        self._generator = Generator(guesses.kept, samples, seed)
        self._past_guesses = {
            Origin.LOOSENED: [Generator(format, samples, seed) for format in guesses.loosened],
            Origin.WIDENED: [Generator(format, samples, seed) for format in guesses.widened],
            Origin.UNUSUAL: [Generator(format, samples, seed) for format in guesses.unusual],
        }
        # These only shape a message, so a race between workers does no harm.
        self._inputs_made = 0
        self._tries_lost_to: Counter[str] = Counter()

    @property
    def families(self) -> list[str]:
        """Those that can make a difference to this format, the most telling first."""
        return self._generator.families

    @property
    def unbounded(self) -> list[str]:
        """The names that stay within the values of the cases, for want of a bound."""
        return self._generator.plan.unbounded

    def why_hard_to_make(self) -> str:
        """Empty unless one rule has spoilt more tries than there have been inputs."""
        for rule, tries in self._tries_lost_to.most_common(1):
            if tries > self._inputs_made:
                return (
                    f"generated inputs rarely meet the rule `{rule}`. "
                    "Give the problem a generator, or pass --generator."
                )
        return ""

    def offers(self, origin: Origin) -> bool:
        if origin in self._past_guesses:
            return bool(self._past_guesses[origin])
        if origin == Origin.EDITED:
            return bool(self._to_edit)
        return any(self._hints) if origin == Origin.HINTED else True

    def make(self, origin: Origin, index: int, family: str = "") -> Candidate:
        """Number `index` of those with this origin. Raises CannotGenerate if a rule defeats it."""
        if origin in self._past_guesses:
            return self._make_past_guesses(origin, index)
        if origin == Origin.EDITED:
            made = self._generator.edit(self._to_edit[index % len(self._to_edit)], index)
        elif origin == Origin.HINTED:
            made = self._generator.make("small", index, "constants", hints=self._hints)
        elif origin == Origin.LARGER:
            made = self._generator.make("large", index, family, growth=_GROWTH_OF_LARGER)
        else:
            made = self._generator.make(_SIZES[origin], index, family)
        return self._candidate(made, origin)

    def at_bound(self, bound: Bound) -> Candidate | None:
        """None if no valid input is found that reaches it."""
        made = reaching(self._generator, bound)
        return Candidate(made.text, Origin.AT_BOUND, made.name) if made else None

    def reaches_large_sizes(self) -> bool:
        """Not if its rules are met only by luck."""
        try:
            return not self._generator.make("large", 0, "random").was_scaled_down
        except CannotGenerate:
            return False

    def under(self, rule: Rule) -> Supply:
        """Of the inputs that keep one more rule, such as a subtask's."""
        format = self.format._replace(rules=(*self.format.rules, rule))
        return Supply(Guesses(format), self._samples, self._seed)

    def _make_past_guesses(self, origin: Origin, index: int) -> Candidate:
        generators, sizes = self._past_guesses[origin], _SIZES_PAST_GUESSES[origin]
        turn, place = divmod(index, len(generators))
        made = generators[place].make(sizes[turn % len(sizes)], turn)
        broken = self.guesses.broken_by(made.values)
        return replace(self._candidate(made, origin), broken_guesses=tuple(broken))

    def _candidate(self, made: Generated, origin: Origin) -> Candidate:
        self._inputs_made += 1
        self._tries_lost_to.update(made.unmet_rules)
        size = describe_size(self.format, made.values)
        return Candidate(made.text, origin, made.name, made.family, size, made.values)


def from_generator(session: Session, worker: Worker, problem: Problem, seed: int) -> Candidate:
    """What the user's generator prints for a seed. Raises unless that fits the format."""
    settings = problem.settings
    assert settings.generator
    generator = session.builds.helper(worker, settings.generator, problem)
    name = f"the output of {shown(generator.source.place)} {seed}"
    with (
        helpers.produce(worker, "generator", generator, settings, None, (str(seed),)) as raw,
        as_input(raw, name, problem) as stdin,
    ):
        text = text_of(stdin)
    return Candidate(text, Origin.GENERATOR, f"seed-{seed}", size=f"{len(text):,} bytes")


def packed(format: Format, texts: Sequence[str]) -> str | None:
    """Where an input is a count and that many tests, one with as many of these as its bounds allow.

    Under `T; repeat T: N`, the inputs `1 / 7` and `2 / 8 / 9` become `3 / 7 / 8 / 9`.
    """
    if not leading_count(format):
        return None
    while len(texts) > 1:
        counts, _, tests = zip(*(text.partition("\n") for text in texts), strict=True)
        text = f"{sum(map(int, counts))}\n{''.join(tests)}"
        try:
            parse_input(format, text, "the packed input")
        except InputError:
            texts = texts[::2]
        else:
            return text
    return None


def hints_in(paths: Iterable[str]) -> Hints:
    """The numbers and words that programs mention, which is where their special cases lie."""
    numbers: dict[int, None] = {}
    words: dict[str, None] = {}
    for path in paths:
        source = read_source(path)[:_MAX_SOURCE_CHARACTERS]
        words.update(dict.fromkeys(one or other for one, other in re.findall(_QUOTED, source)))
        numbers.update(
            dict.fromkeys(_number_written(*parts) for parts in re.findall(_NUMBER, source))
        )
    return Hints(
        tuple(number for number in numbers if number not in _IN_EVERY_PROGRAM)[:_MAX_HINTS],
        tuple(word for word in words if word not in _IN_EVERY_PROGRAM)[:_MAX_HINTS],
    )


def _number_written(digits: str, operator: str, exponent: str) -> int:
    number: int = int(digits)
    if operator == "**":
        number **= int(exponent)
    elif operator:
        number *= (10 if operator == "e" else 2) ** int(exponent)
    return number


def showable_cases(problem: Problem, options: Options) -> list[Case]:
    """What is made from a concealed case would give it away."""
    return [case for case in problem.cases if not options.conceals(problem, case)]


def samples_of(cases: Iterable[Case], format: Format) -> list[Values]:
    """The smallest of the cases. Raises if one contradicts the format."""
    return [parse_input(format, text, name) for name, text in _smallest_inputs(cases)]


def with_inferred_format(problem: Problem, options: Options) -> Problem:
    inputs = _smallest_inputs(showable_cases(problem, options))
    advice = "Pass --format TEXT or --generator PROGRAM"
    if not inputs:
        raise JudgeError(
            f"{problem.name} has no format to make inputs from, and no small case to guess one "
            f"from. {advice}, or add either to {shown(problem.folder / 'problem.toml')}."
        )
    try:
        text = infer_format(inputs)
    except JudgeError as error:
        raise JudgeError(f"{error}\n{advice}.") from None
    format = parse_format(text, "the guessed format")
    return replace(problem, settings=replace(problem.settings, format=format))


def _smallest_inputs(cases: Iterable[Case]) -> list[tuple[str, str]]:
    """The name and the text of each."""
    by_size = sorted((os.path.getsize(case.input), case.input) for case in cases)
    inputs, total = [], 0
    for size, path in by_size[:_MAX_SAMPLES]:
        total += size
        if total > _MAX_SAMPLE_BYTES:
            break
        with read_input(path, None) as file:
            inputs.append((shown(path), text_of(file)))
    return inputs
