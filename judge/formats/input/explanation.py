"""Explaining why an input was refused, with the line and column of each fault."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from judge.formats.evaluator import evaluate
from judge.formats.input.broken_rules import MAX_FAULTS, Fault, brief, named, rule_faults
from judge.formats.input.reader import Misfit, Reader
from judge.formats.input.source import word_start
from judge.formats.model import ColumnName, Format, LayoutLine, Repeat, Values, Variable, lines_of
from judge.formats.operations import MAX_DIGITS


class _Placed(NamedTuple):
    line: int  # Counted from 0, without blank lines.
    word: int
    character: int
    cause: str
    earlier_line: int | None = None
    is_absence: bool = False
    spoils_line: bool = False  # The other faults on its line only follow from it.


def explain(reader: Reader, values: Values, misfit: Misfit | None) -> list[str]:
    """Each fault as `line:column: cause`, in the order of the file."""
    placed = _swapped_sides(reader, values) or _all_faults(reader, values, misfit)
    wanted = {line for fault in placed for line in (fault.line, fault.earlier_line or 0)}
    typed = reader.source.as_typed(wanted)
    messages = []
    for fault in placed:
        number, text = typed.get(fault.line, (1, ""))
        cause = fault.cause
        if fault.earlier_line is not None:
            cause = cause.replace("{line}", str(typed[fault.earlier_line][0]))
        messages.append(f"{number}:{word_start(text, fault.word) + fault.character + 1}: {cause}")
    return list(dict.fromkeys(messages))


def _all_faults(reader: Reader, values: Values, misfit: Misfit | None) -> list[_Placed]:
    format = reader.format
    faults: list[Fault] = []
    sound: set[ColumnName] = set()  # Rules can be tried on these.
    for name, variable in format.variables.items():
        bad_words = list(islice(_bad_words(variable, values), MAX_FAULTS))
        faults += bad_words
        if not bad_words and _is_whole(variable, values):
            sound |= {name, variable.line.taken}
    has_bad_words = bool(faults)
    for rule in format.rules:
        for check in rule.checks:
            # Sums and counts over part of an input would mislead.
            is_total = any(len(part.scope) > len(check.scope) for part in check.walk())
            if sound.issuperset(check.names()) and not (misfit and is_total):
                faults += rule_faults(format, rule, check, values)
    placed = [_place(reader, values, fault) for fault in faults]
    if misfit and not (misfit.cause == "bad count" and has_bad_words):
        stop = _place_misfit(reader, misfit)
        if stop.spoils_line:
            placed = [fault for fault in placed if fault.line != stop.line]
        placed.append(stop)
    return sorted(placed, key=lambda fault: (fault.is_absence, *fault[:3]))[:MAX_FAULTS]


def _is_whole(variable: Variable, values: Values) -> bool:
    runs = 1
    for depth in range(1, len(variable.scope) + 1):
        counts = values.counts[variable.scope[:depth]]
        if len(counts) != runs:
            return False
        runs = sum(counts)
    return len(values.columns[variable.name]) == runs


def _bad_words(variable: Variable, values: Values) -> Iterator[Fault]:
    if variable.is_text:
        return
    for place, word in enumerate(values.columns[variable.name]):
        if not isinstance(word, str):
            continue
        odd = _odd_character(word)
        if odd:
            yield Fault(variable.name, place, odd[1], odd[0])
            continue
        fix = f"Correct the input, or declare {variable.name} with string(...) or real(...)."
        if len(word) > MAX_DIGITS:
            fix = f"It may have at most {MAX_DIGITS} digits. Declare it with string(...)."
        elif re.fullmatch(r"[-+]?[0-9]+", word):
            fix = f"Write it as {brief(int(word))}."
        kind = "an integer" if variable.type == "integer" else "a number like 12.5"
        cause = (
            f"expected {kind} for {variable.name} in '{variable.line.text}', found {brief(word)}."
        )
        yield Fault(variable.name, place, f"{cause} {fix}")


def _odd_character(text: str) -> tuple[int, str] | None:
    """One that looks like a digit, a blank or nothing, but is none."""
    odd = re.search(r"[^ -~]", text)
    if odd and (odd[0].isdigit() or odd[0].isspace() or not odd[0].isprintable()):
        return odd.start(), f"{named(odd[0])}. Type this line in plain ASCII."
    return None


def _place(reader: Reader, values: Values, fault: Fault) -> _Placed:
    line, word = _line_and_word(reader, values, fault.name, fault.place)
    earlier = None
    if fault.earlier is not None:
        earlier = _line_and_word(reader, values, fault.name, fault.earlier)[0]
    return _Placed(line, word, fault.character, fault.cause, earlier, fault.is_absence)


def _line_and_word(reader: Reader, values: Values, name: str, place: int) -> tuple[int, int]:
    if not name or place >= len(values.columns[name]):
        return 0, 0
    variables = reader.format.variables
    line, run, word = variables[name].line, place, 0
    if variables[name].is_array:
        starts = list(accumulate(values.counts[variables[name].scope], initial=0))
        run = bisect_right(starts, place) - 1
        word = place - starts[run]
    taken = values.columns[line.taken][run] if line.is_choice else 0
    for item in line.alternatives[taken]:
        if item.name == name:
            return reader.taken[line.number][run], word
        word += sum(values.counts[variables[item.name].scope][run : run + 1]) if item.length else 1
    return reader.taken[line.number][run], 0


def _place_misfit(reader: Reader, misfit: Misfit) -> _Placed:
    node, last = misfit.node, max(0, reader.source.taken - 1)
    if not reader.source.taken and reader.source.peek() is None:
        first = next(lines_of(reader.format.layout))
        return _Placed(0, 0, 0, f"the input is empty. Start it with the line '{first.text}'.")
    if misfit.cause == "surplus":
        return _Placed(reader.source.taken, 0, 0, _surplus(reader, node))
    if misfit.cause == "bad count":
        names = ", ".join(map(str, misfit.names)) or "the format"
        cause = f"a count that follows from {names} is not a whole number from 0 up. Correct it."
    elif isinstance(node, Repeat):
        cause = _repeat_misfit(reader.format, misfit, node)
    elif misfit.cause == "ended":
        cause = f"the input ends here, but the line '{node.text}' should follow. Add it."
    else:
        return _line_misfit(reader, misfit, node, last)
    return _Placed(last, 0, 0, cause)


def _repeat_says(format: Format, repeat: Repeat, count: int) -> str:
    """Like "M says 3 lines of 'u v'"."""
    if any(format.variables[grid.name].scope == repeat.scope for grid in format.grids):
        return f"the header says {brief(count)} rows"
    first = next(lines_of(repeat.body))
    unit = "lines of" if repeat.body == (first,) else "blocks that start with"
    return f"{repeat.scope[-1]} says {brief(count)} {unit} '{first.text}'"


def _surplus(reader: Reader, last: LayoutLine | Repeat) -> str:
    if isinstance(last, LayoutLine) or last.times is None:
        return "the input should have ended before this line. Remove it, or correct the format."
    says = _repeat_says(reader.format, last, reader.counts[last.scope][-1])
    return f"{says}, but there are more. Correct either."


def _repeat_misfit(format: Format, misfit: Misfit, repeat: Repeat) -> str:
    if misfit.cause == "unclosed":
        return f"the input ends here without the closing line '{repeat.until}'. Add it."
    if misfit.cause == "endless":
        return "this asks for too many empty lines. Lower the count, or correct the format."
    says = _repeat_says(format, repeat, misfit.wanted)
    return f"{says}, but there are {misfit.found}. Correct either."


def _line_misfit(reader: Reader, misfit: Misfit, line: LayoutLine, number: int) -> _Placed:
    text = reader.source.as_typed({number})[number][1].strip(" \t\r").replace("\t", " ")
    odd = _odd_character(text)
    if odd:
        return _Placed(number, 0, *odd, spoils_line=True)
    if misfit.cause == "array length":
        wanted, found = misfit.wanted, misfit.found
        needs = f"needs {brief(wanted)} values of {misfit.names[0]} here, but has {found}"
        word = len(text.split()) - max(0, found - wanted)
        return _Placed(number, word, 0, f"'{line.text}' {needs}. Correct the line or its count.")
    cause = f"expected '{line.text}', found {brief(text)}. Correct the input or the format."
    return _Placed(number, 0, 0, cause, spoils_line=True)


def _swapped_sides(reader: Reader, values: Values) -> list[_Placed]:
    """One fault in place of one for each row, when the header gives the width first."""
    format = reader.format
    for grid in format.grids:
        variable, rows = format.variables[grid.name], values.columns[grid.name]
        sides = format.counts[variable.scope], grid.width
        if not rows or not all(side and side.op == "name" and not side.scope for side in sides):
            continue
        height, width = (next(iter(evaluate(side, values)), None) for side in sides if side)
        if not isinstance(height, int) or not isinstance(width, int) or height == width:
            continue
        has_more = len(rows) == height < width and reader.source.peek() is not None
        if (len(rows) == width or has_more) and set(map(len, rows)) == {height}:
            cause = f"the header says {height} {width}, but rows of {height} cells follow."
            fault = Fault(grid.width.value, 0, f"{cause} Write the height first.")
            return [_place(reader, values, fault)._replace(word=0)]
    return []
