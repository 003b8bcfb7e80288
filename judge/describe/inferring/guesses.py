"""The rules that every case obeys, as guesses about all valid inputs."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from judge.describe.inferring.evidence import Evidence
from judge.describe.inferring.naming import NamedLines
from judge.describe.inferring.numbers import integer_rules, pair_rules
from judge.describe.spelling import alphabet, any_word, one_of, quoted
from judge.describe.words import DECIMAL, INTEGER, Case, likely_alphabet

_MAX_INTEGER_DIGITS = 19
_MAX_CHOICES = 6
_ROOM_FOR_LENGTHS = 10
_MAX_STRINGS_COMPARED = 5


def guessed_rules(
    named: NamedLines, words: dict[str, list[str]], cases: Sequence[Case]
) -> list[str]:
    texts = _strings(named, words, cases)
    reals = [name for name in named.names if name not in texts and not _is_integer(words[name])]
    types = [*map(any_word, texts), *(f"~ real({name}, 0)" for name in reals)]
    evidence = Evidence(named, types, cases)
    integers = [name for name in named.names if name not in texts + reals and words[name]]
    rules: list[str] = []
    for name in named.names:
        if name in texts:
            rules += _text_rules(name, words[name], _cells(name, texts, words), evidence)
        elif name in reals:
            decimals = max(len(word.partition(".")[2]) for word in words[name])
            least, most = min(words[name], key=float), max(words[name], key=float)
            rules += [f"real({name}, {decimals})", f"{least} <= {name} <= {most}"]
        elif words[name]:
            rules += integer_rules(name, sorted(map(int, words[name])), evidence)
    for one, other in combinations(texts[:_MAX_STRINGS_COMPARED], 2):
        if not evidence.depth(one) + evidence.depth(other) and max(map(len, words[one])) > 1:
            rules += evidence.first(f"len({one}) == len({other})")
    for one, other in pairwise(integers):
        rules += pair_rules(one, other, evidence, rules)
    return [f"~ {rule}" for rule in dict.fromkeys(rules)]


def _strings(named: NamedLines, words: dict[str, list[str]], cases: Sequence[Case]) -> list[str]:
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
        evidence = Evidence(named, list(map(any_word, texts + unsure + others)), cases)
        texts += [name for name in unsure if _width(name, evidence)]
    return [name for name in named.names if name in texts]


def _is_integer(words: list[str]) -> bool:
    return all(map(INTEGER.fullmatch, words))


def _width(name: str, evidence: Evidence) -> str:
    sizes = evidence.sizes(name)
    scope = evidence.format.variables[name].scope
    sizes.sort(key=lambda size: size in scope)  # in a square sample, W rather than H
    widths = [form.format(size) for form in ("{}", "{}-1", "2*{}") for size in sizes]
    if len(set(map(len, map(str, evidence.column(name))))) == 1:
        widths = sizes
    return next((width for width in widths if evidence.obeys(f"len({name}) == {width}")), "")


def _cells(name: str, texts: list[str], words: dict[str, list[str]]) -> str:
    """Strings that use the same kinds of character are taken to share an alphabet."""

    def kinds(text: str) -> set[str]:
        return set(map(unicodedata.category, "".join(words[text])))

    alike = [text for text in texts if kinds(text) == kinds(name)]
    return likely_alphabet(word for text in alike for word in words[text])


def _text_rules(name: str, words: list[str], cells: str, evidence: Evidence) -> Iterator[str]:
    lengths = sorted(map(len, words))
    width = _width(name, evidence)
    is_few = len(words) <= _MAX_CHOICES and len(evidence.column(name)) > 2 * len(words)
    if is_few and not width and all(word.isalpha() and word.isascii() for word in words):
        yield one_of(name, map(quoted, sorted(words)))
        return
    if not width and lengths[0] == lengths[-1] and len(evidence.column(name)) > 1:
        width = str(lengths[0])
    if width and evidence.depth(name) == 1 and width != "1" and not _is_array(name, evidence):
        yield _grid(name, width, cells, evidence)
    else:
        span = f"{min(lengths[0], 2)}, {max(lengths[-1], _ROOM_FOR_LENGTHS)}"
        yield f"string({name}, {alphabet(cells)}, {width or span})"
        has_long_fixed_width = width.isdigit() and int(width) > _MAX_CHOICES
        if has_long_fixed_width or (evidence.depth(name) and width != "1"):
            yield from evidence.first(f"distinct({name})")
        elif len(evidence.inputs) > 1 and len(cells) < _MAX_CHOICES and width != "1":
            yield from filter(evidence.obeys, (f"count({name}, {quoted(c)}) == 1" for c in cells))
    if all(map(INTEGER.fullmatch, words)) and not _width(name, evidence):
        yield f'{name}[1] != "0"'


def _is_array(name: str, evidence: Evidence) -> bool:
    variable = evidence.format.variables[name]
    return variable.is_array or len(variable.line.alternatives[0]) > 1


def _grid(name: str, width: str, cells: str, evidence: Evidence) -> str:
    rare = cells if len(cells) <= 2 * _MAX_CHOICES else "".join(filter(str.isupper, cells))
    once = "".join(c for c in rare if evidence.obeys(f"sum(count({name}, {quoted(c)})) == 1"))
    options = f", once={alphabet(once)}" if 0 < len(once) < len(cells) else ""
    return f"grid({name}, {width}, {alphabet(cells)}{options})"
