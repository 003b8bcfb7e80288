"""The second half of a format: each constraint of a statement as rules, or as a `?` line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from judge.describe.constraints.declarations import declarations
from judge.describe.constraints.findings import Finding, Real, Text, Unchecked
from judge.describe.constraints.graphs import graph_in_story
from judge.describe.constraints.prose import Sentence, constraint_sentences, permutations_in_story
from judge.describe.constraints.sentences import read_sentence
from judge.describe.constraints.translation import SharedSymbol
from judge.describe.drawn.fitting import fitting_layout
from judge.describe.drawn.layout import Layout
from judge.describe.page.notation import readable
from judge.describe.page.sections import Sections
from judge.describe.words import Case
from judge.errors import JudgeError
from judge.formats.grammar import parse_format
from judge.formats.parsing import parse_input

_PLAIN_RANGE = re.compile(r"[-\w^*+., ]+(?: <=? [-\w^*+., ]+)+")


@dataclass(frozen=True)
class _Reading:
    sentence: Sentence
    findings: tuple[Finding, ...]


def format_of(sections: Sections, samples: Sequence[Case], stored: Sequence[Case]) -> str:
    """The whole format. The statement's own samples fit it, and so do the stored cases."""
    cases = [*samples, *stored]
    layout, readings = _read_all(sections, cases)
    readings = [_kept_if_it_fits(one, readings, layout, samples) for one in readings]
    implied = graph_in_story(sections.story, layout.variables)
    implied += permutations_in_story(sections.story, layout.variables)
    findings = [finding for reading in readings for finding in reading.findings]
    findings += [rule for rule in implied if not _fault(layout, [*_types(findings), rule], cases)]
    findings += _guessed_lengths(layout, findings, cases)
    unread = [
        r.sentence for r in readings if Unchecked() in r.findings and r.sentence.is_constraint
    ]
    # What the story guarantees, the Constraints nearly always say again.
    unread = [sentence for sentence in unread if not sentence.is_in_story] or unread
    unchecked = dict.fromkeys(f"? {readable(sentence.text)}" for sentence in unread)
    text = _text(layout, findings, list(unchecked))
    format = parse_format(text, "The format read from the statement")
    try:
        for name, case in cases:
            parse_input(format, case, name)
    except JudgeError as fault:
        raise contradiction(fault) from None
    return text


def contradiction(fault: object) -> JudgeError:
    return JudgeError(f"A case contradicts the statement, as it was read: {fault}")


def _read_all(sections: Sections, cases: Sequence[Case]) -> tuple[Layout, list[_Reading]]:
    separate: frozenset[str] = frozenset()
    while True:
        layout = fitting_layout(sections, cases, separate)
        for variable in layout.variables:
            variable.is_text |= not variable.looks_decimal
        sentences = constraint_sentences(sections, layout.variables)
        try:
            # Only once the strings are known is it clear what |S| and S_i mean.
            for reading in _read(sentences, layout, sections.story):
                for finding in reading.findings:
                    if isinstance(finding, Text) and finding.variable.name not in layout.counted:
                        finding.variable.is_text = True
            return layout, _read(sentences, layout, sections.story)
        except SharedSymbol as shared:
            separate |= set(shared.args)


def _read(sentences: list[Sentence], layout: Layout, story: str) -> list[_Reading]:
    readings: list[_Reading] = []
    for sentence in sentences:
        findings = read_sentence(sentence.text, layout, story)
        if sentence.restates and readings and Unchecked() not in readings[-1].findings:
            continue
        if Unchecked() in findings:
            findings = list(map(_as_guess, findings))
        readings.append(_Reading(sentence, tuple(findings)))
    return readings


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
    if is_plain and reading.sentence.is_constraint and not _fault(layout, findings, []):
        raise contradiction(fault)
    fitting = [one for one in reading.findings if not _fault(layout, [*reals, one], cases)]
    return replace(reading, findings=(*map(_as_guess, fitting), Unchecked()))


def _as_guess(finding: Finding) -> Finding:
    """A rule from a sentence that was only partly understood must not reject a case."""
    if isinstance(finding, Text):
        return replace(finding, is_guess=True)
    return "~ " + finding.removeprefix("~ ") if isinstance(finding, str) else finding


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
