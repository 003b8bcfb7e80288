"""The rules of a statement. Each sentence that restricts the input becomes rules, or a `?` line.

The Constraints are read first, and then the story for what it adds. Each reading is tried on the
samples. If "A_i are distinct" is read as `distinct(A)` and a sample repeats a value, the sentence
was misread, and so it becomes a `?` line.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from judge.describe.document.notation import readable
from judge.describe.document.sections import Sections, sentences_of
from judge.describe.layout.seen_words import NamedInput
from judge.describe.layout.variables import LayoutReader, StatedLayout
from judge.describe.rules.assembly import assembled
from judge.describe.rules.constraints import constraint_sentences, likely_meant, without_code_marks
from judge.describe.rules.facts import (
    Decimals,
    Fact,
    Guess,
    Text,
    Unchecked,
    as_certain,
    as_guess,
    is_plain_arithmetic,
)
from judge.describe.rules.graphs import is_given_directed
from judge.describe.rules.sentence_reader import read_sentence
from judge.describe.rules.story.assertions import Assertion, assertions_in
from judge.describe.rules.story.reading import is_implied, read_assertion
from judge.describe.rules.translation import SharedSymbol
from judge.describe.rules.unstated import unstated_rules
from judge.errors import JudgeError
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.input.validator import parse_input
from judge.formats.model import Expr, Format
from judge.formats.parser import parse_format
from judge.formats.printer import format_text
from judge.formats.type_checker import check_format

_SOURCE = "The format read from the statement"


@dataclass(frozen=True)
class _Reading:
    sentence: str
    facts: tuple[Fact, ...]
    is_constraint: bool = True  # otherwise it may not be about the input at all


def format_of(
    sections: Sections,
    read_layout: LayoutReader,
    samples: Sequence[NamedInput],
    stored: Sequence[NamedInput],
) -> str:
    """The whole format. The statement's own samples fit it, and so do the stored cases."""
    cases = [*samples, *stored]
    assertions = assertions_in(sections)
    claims = [assertion.claim for assertion in assertions]
    is_directed = is_given_directed(claims, sentences_of(sections.story))
    separate: frozenset[str] = frozenset()
    while True:
        layout = read_layout(separate)
        try:
            readings = _read_constraints(sections, layout, is_directed)
            readings = [_kept_if_it_fits(one, readings, layout, samples) for one in readings]
            told = _read_story(assertions, sections, layout, is_directed, readings)
            break
        except SharedSymbol as shared:
            separate |= set(shared.args)
    readings += [_kept_if_it_fits(one, readings + told, layout, cases) for one in told]

    facts = _facts(readings)
    facts += _guesses_from_cases(layout, facts, cases)
    unread = (reading.sentence for reading in readings if Unchecked() in reading.facts)
    text = format_text(assembled(layout, facts, list(map(readable, unread))))
    _check(parse_format(text, _SOURCE), cases)
    return text


def _contradiction(fault: object) -> JudgeError:
    return JudgeError(f"A case contradicts the statement, as it was read: {fault}")


def _check(format: Format, cases: Sequence[NamedInput]) -> None:
    """A case shows that the rules can all hold. Without one, an input has to be made."""
    try:
        for name, case in cases:
            parse_input(format, case, name)
        if not cases:
            Generator(format._replace(guesses=())).make("tiny", 0)
    except CannotGenerate as fault:
        raise JudgeError(
            "The constraints, as they were read, seem to contradict each other. Correct the "
            f"statement, or give it with its samples. As it stands, {fault}"
        ) from None
    except JudgeError as fault:
        raise _contradiction(fault) from None


def _facts(readings: list[_Reading]) -> list[Fact]:
    return [fact for reading in readings for fact in reading.facts]


def _read_constraints(
    sections: Sections, layout: StatedLayout, is_directed: bool
) -> list[_Reading]:
    def read_all() -> list[_Reading]:
        read = partial(read_sentence, layout=layout, is_directed=is_directed)
        readings: list[_Reading] = []
        for sentence in constraint_sentences(sections):
            facts = _read_as_written(sentence.text, read, sections, layout)
            if sentence.restates and readings and Unchecked() not in readings[-1].facts:
                continue
            if sentence.is_conditional and facts:
                facts.append(Unchecked())
            if Unchecked() in facts:
                facts = list(map(as_guess, facts))
            readings.append(_Reading(sentence.text, tuple(facts)))
        return readings

    for variable in layout.variables:
        variable.is_text |= not variable.looks_decimal
    # Only once the strings are known is it clear what |S| and S_i mean.
    for fact in _facts(read_all()):
        if isinstance(fact, Text) and fact.variable.name not in layout.counted:
            fact.variable.is_text = True
    return read_all()


def _read_story(
    assertions: list[Assertion],
    sections: Sections,
    layout: StatedLayout,
    is_directed: bool,
    constraints: list[_Reading],
) -> list[_Reading]:
    """What the rest of the statement adds to the constraints."""
    stated = _facts(constraints)
    checks = _checks(layout, stated)
    read_already = {reading.sentence for reading in constraints}
    readings = []
    for assertion in assertions:
        if assertion.sentence not in read_already:
            read = partial(read_assertion, assertion, layout, is_directed, checks)
            facts = _read_as_written(assertion.claim, read, sections, layout)
            news = tuple(one for one in facts if _is_news(one, layout, stated, checks))
            if not (assertion.is_guarantee or assertion.sets_scene):
                news = tuple(map(as_guess, news))  # It may describe a later state, not the input.
            is_guessed = any(isinstance(one, Guess) for one in news)
            if is_guessed or any(_narrows_an_alphabet(one, stated) for one in facts):
                news += (Unchecked(),)
            readings.append(_Reading(assertion.sentence, news, is_constraint=False))
    return readings


def _checks(layout: StatedLayout, facts: list[Fact]) -> list[Expr]:
    format = check_format(assembled(layout, facts), _SOURCE)
    return [check for rule in format.rules for check in rule.checks]


def _is_news(fact: Fact, layout: StatedLayout, stated: list[Fact], checks: list[Expr]) -> bool:
    if isinstance(fact, Text):
        alphabets = [one.variable for one in stated if isinstance(one, Text) and one.alphabet]
        return fact.variable.is_text and not (fact.alphabet and fact.variable in alphabets)
    rule = as_certain(fact)
    if not isinstance(rule, Expr):
        return True
    try:
        return not all(is_implied(check, checks) for check in _checks(layout, [*stated, rule]))
    except JudgeError:
        return True


def _narrows_an_alphabet(fact: Fact, stated: list[Fact]) -> bool:
    """Whether the story allows fewer characters than the Constraints, whose alphabet stands."""
    if not isinstance(fact, Text) or not fact.alphabet:
        return False
    own = (one for one in stated if isinstance(one, Text) and one.variable is fact.variable)
    return any(set(fact.alphabet) < set(one.alphabet) for one in own)


def _read_as_written(
    text: str, read: Callable[[str], list[Fact]], sections: Sections, layout: StatedLayout
) -> list[Fact]:
    if sections.has_latex:
        return read(text)
    text = without_code_marks(text, layout.variables)
    meant = likely_meant(text, layout.variables)
    facts = read(meant)
    if meant != text and facts:
        return [*map(as_guess, facts), Unchecked()]
    return facts


def _kept_if_it_fits(
    reading: _Reading, readings: list[_Reading], layout: StatedLayout, cases: Sequence[NamedInput]
) -> _Reading:
    """A misread sentence becomes a `?` line. A plain range cannot be misread, so it stands."""
    if all(isinstance(fact, Unchecked) for fact in reading.facts):
        return reading
    reals = [fact for fact in _facts(readings) if isinstance(fact, Decimals)]
    facts = [*reals, *reading.facts]
    fault = _fault(layout, facts, cases)
    if not fault:
        return reading
    is_plain = all(map(_is_plain_range, reading.facts))
    if is_plain and reading.is_constraint and not _fault(layout, facts, []):
        raise _contradiction(fault)
    fitting = [one for one in reading.facts if not _fault(layout, [*reals, one], cases)]
    return replace(reading, facts=(*map(as_guess, fitting), Unchecked()))


def _is_plain_range(fact: Fact) -> bool:
    if not isinstance(fact, Expr) or fact.op != "chain":
        return False
    return set(fact.value) <= {"<", "<="} and all(map(is_plain_arithmetic, fact.args))


def _guesses_from_cases(
    layout: StatedLayout, facts: list[Fact], cases: Sequence[NamedInput]
) -> list[Guess]:
    reals = [fact for fact in facts if isinstance(fact, Decimals)]
    guesses: list[Guess] = []
    for rules in unstated_rules(layout, facts) if cases else ():
        kept = (Guess(rule) for rule in rules if not _fault(layout, [*reals, rule], cases))
        guesses += islice(kept, 1)
    return guesses


def _fault(layout: StatedLayout, facts: list[Fact], cases: Sequence[NamedInput]) -> str:
    """Why the cases do not keep these facts, guesses included. It is empty if they do."""
    try:
        format = check_format(assembled(layout, list(map(as_certain, facts))), "the format")
        for name, case in cases:
            parse_input(format, case, name)
    except JudgeError as error:
        return str(error)
    return ""
