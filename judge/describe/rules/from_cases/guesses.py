"""The rules that every case obeys, as guesses about all valid inputs."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from judge.describe.layout.from_cases.naming import NamedLines
from judge.describe.layout.seen_words import DECIMAL, INTEGER, NamedInput, any_text, most_decimals
from judge.describe.rules.alphabets import alphabet, likely_alphabet, total_count
from judge.describe.rules.from_cases.evidence import Evidence
from judge.describe.rules.from_cases.numbers import integer_rules, pair_rules
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import (
    WrittenRule,
    between,
    call,
    chain,
    number,
    one_of,
    operation,
    quoted,
)

_MAX_INTEGER_DIGITS = 19
_MAX_CHOICES = 6
_ROOM_FOR_LENGTHS = 10
_MAX_STRINGS_COMPARED = 5


def guessed_rules(
    named: NamedLines, words: dict[str, list[str]], cases: Sequence[NamedInput]
) -> list[Expr]:
    texts = _strings(named, words, cases)
    reals = [name for name in named.names if name not in texts and not _is_integer(words[name])]
    any_reals = [WrittenRule(_real(name, 0), is_guess=True) for name in reals]
    evidence = Evidence(named, [*map(any_text, texts), *any_reals], cases)
    integers = [name for name in named.names if name not in texts + reals and words[name]]
    rules: list[Expr] = []
    for name in named.names:
        if name in texts:
            rules += _text_rules(name, words[name], _cells(name, texts, words), evidence)
        elif name in reals:
            least, most = min(words[name], key=float), max(words[name], key=float)
            rules.append(_real(name, most_decimals(words[name])))
            rules.append(between(number(least), syntax.name(name), number(most)))
        elif words[name]:
            rules += integer_rules(name, sorted(map(int, words[name])), evidence)
    for one, other in combinations(texts[:_MAX_STRINGS_COMPARED], 2):
        if not evidence.depth(one) + evidence.depth(other) and max(map(len, words[one])) > 1:
            rules += evidence.first(chain(_length(one), "==", _length(other)))
    for one, other in pairwise(integers):
        rules += pair_rules(one, other, evidence, rules)
    return list(dict.fromkeys(rules))


def _real(name: str, decimals: int) -> Expr:
    return call("real", syntax.name(name), number(decimals))


def _length(name: str) -> Expr:
    return call("len", syntax.name(name))


def _strings(
    named: NamedLines, words: dict[str, list[str]], cases: Sequence[NamedInput]
) -> list[str]:
    """The names that are not numbers. Digits are a string if a value says how many they are."""
    texts, unsure = [], []
    for name in named.names:
        longest = max(map(len, words[name]), default=0)
        is_digits = all(map(str.isdigit, words[name]))
        if name in named.counted:
            continue
        is_number = all(map(DECIMAL.fullmatch, words[name]))
        if not is_number or (is_digits and longest > _MAX_INTEGER_DIGITS):
            texts.append(name)
        elif is_digits and longest > 2:
            unsure.append(name)
    if unsure:
        others = [name for name in named.names if not _is_integer(words[name])]
        evidence = Evidence(named, map(any_text, texts + unsure + others), cases)
        texts += [name for name in unsure if _width(name, evidence)]
    return [name for name in named.names if name in texts]


def _is_integer(words: list[str]) -> bool:
    return all(map(INTEGER.fullmatch, words))


def _width(name: str, evidence: Evidence) -> Expr | None:
    """What the length of the string is in every case, such as W or N-1."""
    scope = evidence.format.variables[name].scope
    # In a square sample, it is W rather than H.
    sizes = list(map(syntax.name, sorted(evidence.sizes(name), key=scope.__contains__)))
    widths = list(sizes)
    if len(set(map(len, map(str, evidence.column(name))))) > 1:
        widths += [operation("-", size, number(1)) for size in sizes]
        widths += [operation("*", number(2), size) for size in sizes]
    return next((one for one in widths if evidence.obeys(chain(_length(name), "==", one))), None)


def _cells(name: str, texts: list[str], words: dict[str, list[str]]) -> str:
    """Strings that use the same kinds of character are taken to share an alphabet."""

    def kinds(text: str) -> set[str]:
        return set(map(unicodedata.category, "".join(words[text])))

    alike = [text for text in texts if kinds(text) == kinds(name)]
    return likely_alphabet(word for text in alike for word in words[text])


def _text_rules(name: str, words: list[str], cells: str, evidence: Evidence) -> Iterator[Expr]:
    string, lengths = syntax.name(name), sorted(map(len, words))
    width = stated_width = _width(name, evidence)
    is_few = len(words) <= _MAX_CHOICES and len(evidence.column(name)) > 2 * len(words)
    if is_few and not width and all(word.isalpha() and word.isascii() for word in words):
        yield one_of(string, map(quoted, sorted(words)))
        return
    is_fixed = not width and lengths[0] == lengths[-1] and len(evidence.column(name)) > 1
    if is_fixed:
        width = number(lengths[0])
    is_one_letter = is_fixed and lengths[0] == 1
    if width and evidence.depth(name) == 1 and not is_one_letter and evidence.is_whole_line(name):
        yield _grid(string, width, cells, evidence)
    else:
        span = number(min(lengths[0], 2)), number(max(lengths[-1], _ROOM_FOR_LENGTHS))
        yield call("string", string, alphabet(cells), *([width] if width else span))
        is_long_and_fixed = is_fixed and lengths[0] > _MAX_CHOICES
        if is_long_and_fixed or (evidence.depth(name) and not is_one_letter):
            yield from evidence.first(call("distinct", string))
        elif len(evidence.inputs) > 1 and len(cells) < _MAX_CHOICES and not is_one_letter:
            counts = (call("count", string, quoted(cell)) for cell in cells)
            yield from filter(evidence.obeys, (chain(count, "==", number(1)) for count in counts))
    if _is_integer(words) and not stated_width:
        yield chain(syntax.name(name, number(1)), "!=", quoted("0"))


def _grid(rows: Expr, width: Expr, cells: str, evidence: Evidence) -> Expr:
    rare = cells if len(cells) <= 2 * _MAX_CHOICES else "".join(filter(str.isupper, cells))
    once = [c for c in rare if evidence.obeys(chain(total_count(rows, c), "==", number(1)))]
    options = {"once": alphabet(once)} if 0 < len(once) < len(cells) else {}
    return call("grid", rows, width, alphabet(cells), **options)
