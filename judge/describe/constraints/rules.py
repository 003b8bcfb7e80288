"""The second half of a format: each constraint of a statement as rules, or as a `?` line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from judge.describe.constraints.assertions import Assertion, assertions_in
from judge.describe.constraints.declarations import declarations
from judge.describe.constraints.findings import Finding, Real, Text, Unchecked, as_guess
from judge.describe.constraints.graphs import is_given_directed
from judge.describe.constraints.implication import is_implied
from judge.describe.constraints.misprints import likely_meant, without_code_marks
from judge.describe.constraints.prose import constraint_sentences
from judge.describe.constraints.sentences import read_sentence
from judge.describe.constraints.story import read_assertion
from judge.describe.constraints.translation import SharedSymbol
from judge.describe.drawn.fitting import fitting_layout
from judge.describe.drawn.layout import Layout
from judge.describe.page.notation import readable
from judge.describe.page.sections import Sections
from judge.describe.page.sentences import sentences_of
from judge.describe.words import Case
from judge.errors import JudgeError
from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.input.validator import parse_input
from judge.formats.model import Expr, Format
from judge.formats.parser import parse_format

_SOURCE = "The format read from the statement"
_PLAIN_RANGE = re.compile(r"[-\w^*+., ]+(?: <=? [-\w^*+., ]+)+")


@dataclass(frozen=True)
class _Reading:
    sentence: str
    findings: tuple[Finding, ...]
    is_constraint: bool = True  # otherwise it may not be about the input at all


def format_of(sections: Sections, samples: Sequence[Case], stored: Sequence[Case]) -> str:
    """The whole format. The statement's own samples fit it, and so do the stored cases."""
    cases = [*samples, *stored]
    assertions = assertions_in(sections)
    claims = [assertion.claim for assertion in assertions]
    is_directed = is_given_directed(claims, sentences_of(sections.story))
    separate: frozenset[str] = frozenset()
    while True:
        layout = fitting_layout(sections, cases, separate)
        try:
            readings = _read_constraints(sections, layout, is_directed)
            readings = [_kept_if_it_fits(one, readings, layout, samples) for one in readings]
            told = _read_story(assertions, sections, layout, is_directed, readings)
            break
        except SharedSymbol as shared:
            separate |= set(shared.args)
    readings += [_kept_if_it_fits(one, readings + told, layout, cases) for one in told]

    findings = _findings(readings)
    findings += _guessed_lengths(layout, findings, cases)
    unread = (reading.sentence for reading in readings if Unchecked() in reading.findings)
    text = _text(layout, findings, list(dict.fromkeys(f"? {readable(one)}" for one in unread)))
    _check(parse_format(text, _SOURCE), cases)
    return text


def contradiction(fault: object) -> JudgeError:
    return JudgeError(f"A case contradicts the statement, as it was read: {fault}")


def _check(format: Format, cases: Sequence[Case]) -> None:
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
        raise contradiction(fault) from None


def _findings(readings: list[_Reading]) -> list[Finding]:
    return [finding for reading in readings for finding in reading.findings]


def _read_constraints(sections: Sections, layout: Layout, is_directed: bool) -> list[_Reading]:
    def read_all() -> list[_Reading]:
        read = partial(read_sentence, layout=layout, is_directed=is_directed)
        readings: list[_Reading] = []
        for sentence in constraint_sentences(sections):
            findings = _read_as_written(sentence.text, read, sections, layout)
            if sentence.restates and readings and Unchecked() not in readings[-1].findings:
                continue
            if sentence.is_conditional and findings:
                findings.append(Unchecked())
            if Unchecked() in findings:
                findings = list(map(as_guess, findings))
            readings.append(_Reading(sentence.text, tuple(findings)))
        return readings

    for variable in layout.variables:
        variable.is_text |= not variable.looks_decimal
    # Only once the strings are known is it clear what |S| and S_i mean.
    for finding in _findings(read_all()):
        if isinstance(finding, Text) and finding.variable.name not in layout.counted:
            finding.variable.is_text = True
    return read_all()


def _read_story(
    assertions: list[Assertion],
    sections: Sections,
    layout: Layout,
    is_directed: bool,
    constraints: list[_Reading],
) -> list[_Reading]:
    """What the rest of the statement adds to the constraints."""
    stated = _findings(constraints)
    checks = _checks(layout, stated)
    read_already = {reading.sentence for reading in constraints}
    readings = []
    for assertion in assertions:
        if assertion.sentence not in read_already:
            read = partial(read_assertion, assertion, layout, is_directed, checks)
            findings = _read_as_written(assertion.claim, read, sections, layout)
            news = tuple(one for one in findings if _is_news(one, layout, stated, checks))
            if not (assertion.is_guarantee or assertion.sets_scene):
                news = tuple(map(as_guess, news))  # It may be about a later state.
            is_guessed = any(isinstance(one, str) and one.startswith("~") for one in news)
            if is_guessed or any(_narrows_an_alphabet(one, stated) for one in findings):
                news += (Unchecked(),)
            readings.append(_Reading(assertion.sentence, news, is_constraint=False))
    return readings


def _checks(layout: Layout, findings: list[Finding]) -> list[Expr]:
    format = parse_format(_text(layout, findings), _SOURCE)
    return [check for rule in format.rules for check in rule.checks]


def _is_news(finding: Finding, layout: Layout, stated: list[Finding], checks: list[Expr]) -> bool:
    if isinstance(finding, Text):
        alphabets = [one.variable for one in stated if isinstance(one, Text) and one.alphabet]
        return finding.variable.is_text and not (finding.alphabet and finding.variable in alphabets)
    if not isinstance(finding, str):
        return True
    rule = finding.removeprefix("~ ")
    try:
        return not all(is_implied(check, checks) for check in _checks(layout, [*stated, rule]))
    except JudgeError:
        return True


def _narrows_an_alphabet(finding: Finding, stated: list[Finding]) -> bool:
    """A string is declared with one alphabet, which is that of the Constraints."""
    if not isinstance(finding, Text) or not finding.alphabet:
        return False
    own = (one for one in stated if isinstance(one, Text) and one.variable is finding.variable)
    return any(set(finding.alphabet) < set(one.alphabet) for one in own)


def _read_as_written(
    text: str, read: Callable[[str], list[Finding]], sections: Sections, layout: Layout
) -> list[Finding]:
    if sections.has_latex:
        return read(text)
    text = without_code_marks(text, layout.variables)
    meant = likely_meant(text, layout.variables)
    findings = read(meant)
    if meant != text and findings:
        return [*map(as_guess, findings), Unchecked()]
    return findings


def _kept_if_it_fits(
    reading: _Reading, readings: list[_Reading], layout: Layout, cases: Sequence[Case]
) -> _Reading:
    """A misread sentence becomes a `?` line. A plain range cannot be misread, so it stands."""
    if all(isinstance(finding, Unchecked) for finding in reading.findings):
        return reading
    reals = [f for other in readings for f in other.findings if isinstance(f, Real)]
    findings = [*reals, *reading.findings]
    fault = _fault(layout, findings, cases)
    if not fault:
        return reading
    is_plain = all(isinstance(f, str) and _PLAIN_RANGE.fullmatch(f) for f in reading.findings)
    if is_plain and reading.is_constraint and not _fault(layout, findings, []):
        raise contradiction(fault)
    fitting = [one for one in reading.findings if not _fault(layout, [*reals, one], cases)]
    return replace(reading, findings=(*map(as_guess, fitting), Unchecked()))


def _guessed_lengths(layout: Layout, findings: list[Finding], cases: Sequence[Case]) -> list[str]:
    """A statement may give the length of a string only in its story."""
    text = "\n".join(finding for finding in findings if isinstance(finding, str))
    known = [f.variable for f in findings if isinstance(f, Text) and (f.lengths or f.choices)]
    sizes = [v.name for v in layout.variables if not v.is_text and not v.scope]
    guesses: list[str] = []
    for variable in layout.variables:
        is_open = (
            not variable.width and variable not in known and f"len({variable.name})" not in text
        )
        if variable.is_text and is_open and cases:
            rules = (f"len({variable.name}) == {size}" for size in sizes)
            guesses += islice((f"~ {r}" for r in rules if not _fault(layout, [r], cases)), 1)
    return guesses


def _types(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if isinstance(finding, Real)]


def _fault(layout: Layout, findings: list[Finding], cases: Sequence[Case]) -> str:
    try:
        firm = [f.removeprefix("~ ") if isinstance(f, str) else f for f in findings]
        format = parse_format(_text(layout, firm), "the format")
        for name, case in cases:
            parse_input(format, case, name)
    except JudgeError as error:
        return str(error)
    return ""


def _text(layout: Layout, findings: list[Finding], unchecked: Sequence[str] = ()) -> str:
    rules = [finding for finding in findings if isinstance(finding, str)]
    rules += declarations(layout.variables, findings)
    for variable in layout.variables:
        if variable.scope and f"1 <= {variable.name} <= {variable.scope[-1]}" in rules:
            distinct = f"distinct({variable.name})"
            rules = [f"permutation({variable.name})" if r == distinct else r for r in rules]
    rules = _without_implied(rules)
    return "\n".join([*layout.lines, "", *rules, *unchecked]).rstrip() + "\n"


def _without_implied(rules: list[str]) -> list[str]:
    """Name the patterns that the generator builds directly, and say nothing twice."""
    text = "\n".join(rules)
    for u, v in re.findall(r"^distinct\(min\((\w+), (\w+)\)", text, re.MULTILINE):
        if re.search(rf"^(.* )?{u} (!=|<) {v}( <.*)?$", text, re.MULTILINE):
            unordered = f"distinct(min({u}, {v}), max({u}, {v}))"
            rules = [f"simple({u}, {v})" if rule == unordered else rule for rule in rules]
    implied = set()
    for rule in rules:
        name, _, arguments = rule.partition("(")
        if name in ("simple", "permutation", "increasing"):
            implied.add(f"distinct({arguments}")
        if name == "tree":
            implied.add(f"connected({arguments}")
    return [rule for rule in dict.fromkeys(rules) if rule not in implied]
