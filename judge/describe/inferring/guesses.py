"""The rules that every case obeys, as guesses about all valid inputs."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from judge.describe.inferring.naming import NamedLines
from judge.describe.spelling import alphabet, any_word, one_of, quoted
from judge.describe.words import DECIMAL, INTEGER, Case, likely_alphabet
from judge.errors import JudgeError
from judge.formats.evaluation import holds
from judge.formats.grammar import parse_format, parse_rule
from judge.formats.parsing import parse_input

_MAX_INTEGER_DIGITS = 19
_MAX_CHOICES = 6
_MAX_SIZES = 5


class _Evidence:
    """The cases, read with these types, against which a rule can be tried."""

    def __init__(self, named: NamedLines, types: list[str], cases: Sequence[Case]) -> None:
        self.format = parse_format("\n".join([*named.lines, *types]), "the inferred format")
        self.inputs = [parse_input(self.format, text, name) for name, text in cases]
        self.counted = named.counted

    def obeys(self, text: str) -> bool:
        try:
            rule = parse_rule(self.format, text, "a guess")
        except JudgeError:  # such as one that pairs two unlike repetitions
            return False
        return all(holds(rule, values) for values in self.inputs)

    def first(self, *rules: str) -> list[str]:
        return next(([rule] for rule in rules if self.obeys(rule)), [])

    def column(self, name: str) -> list[object]:
        return [one for values in self.inputs for one in values.columns[name] if one is not None]

    def depth(self, name: str) -> int:
        """How many repetitions, tests aside, hold the name."""
        scope = self.format.variables[name].scope
        return sum(scope[: n + 1] not in self.format.tests for n in range(len(scope)))

    def sizes(self, name: str) -> list[str]:
        """The single integers that come before the name. Counts are first."""
        found = []
        for other in self.format.variables.values():
            if other.name == name:
                break
            counts_tests = (other.name,) in self.format.tests and other.name == "T"
            if other.type == "integer" and not self.depth(other.name) and not counts_tests:
                found.append(other.name)
        return found[:_MAX_SIZES]


def guessed_rules(
    named: NamedLines, words: dict[str, list[str]], cases: Sequence[Case]
) -> list[str]:
    texts = _strings(named, words, cases)
    reals = [name for name in named.names if name not in texts and not _is_integer(words[name])]
    types = [*map(any_word, texts), *(f"~ real({name}, 0)" for name in reals)]
    evidence = _Evidence(named, types, cases)
    integers = [name for name in named.names if name not in texts + reals and words[name]]
    rules: list[str] = []
    for name in named.names:
        if name in texts:
            rules += _text_rules(name, words[name], evidence)
        elif name in reals:
            decimals = max(len(word.partition(".")[2]) for word in words[name])
            least, most = min(words[name], key=float), max(words[name], key=float)
            rules += [f"real({name}, {decimals})", f"{least} <= {name} <= {most}"]
        elif words[name]:
            rules += _integer_rules(name, sorted(map(int, words[name])), evidence)
    for one, other in combinations(texts[:_MAX_SIZES], 2):
        if not evidence.depth(one) + evidence.depth(other):
            rules += evidence.first(f"len({one}) == len({other})")
    for one, other in pairwise(integers):
        rules += _pair_rules(one, other, evidence, rules)
    return [f"~ {rule}" for rule in dict.fromkeys(rules)]


def _strings(named: NamedLines, words: dict[str, list[str]], cases: Sequence[Case]) -> list[str]:
    """The names that are not numbers. Digits are a string if a value says how many they are."""
    texts, unsure = [], []
    for name in named.names:
        longest = max(map(len, words[name]), default=0)
        if name in named.counted:
            continue
        if not all(map(DECIMAL.fullmatch, words[name])) or (
            all(map(str.isdigit, words[name])) and longest > _MAX_INTEGER_DIGITS
        ):
            texts.append(name)
        elif all(map(str.isdigit, words[name])) and longest > 2:
            unsure.append(name)
    if unsure:
        others = [name for name in named.names if not _is_integer(words[name])]
        evidence = _Evidence(named, list(map(any_word, texts + unsure + others)), cases)
        texts += [name for name in unsure if _width(name, evidence)]
    return [name for name in named.names if name in texts]


def _is_integer(words: list[str]) -> bool:
    return all(map(INTEGER.fullmatch, words))


def _width(name: str, evidence: _Evidence) -> str:
    sizes = evidence.sizes(name)
    scope = evidence.format.variables[name].scope
    sizes.sort(key=lambda size: size in scope)  # in a square sample, W rather than H
    widths = [form.format(size) for form in ("{}", "{}-1", "2*{}") for size in sizes]
    if len(set(map(len, map(str, evidence.column(name))))) == 1:
        widths = sizes
    return next((width for width in widths if evidence.obeys(f"len({name}) == {width}")), "")


def _text_rules(name: str, words: list[str], evidence: _Evidence) -> Iterator[str]:
    lengths = sorted(map(len, words))
    width = _width(name, evidence)
    is_few = len(words) <= _MAX_CHOICES and len(evidence.column(name)) > 2 * len(words)
    if is_few and not width and all(word.isalpha() and word.isascii() for word in words):
        yield one_of(name, map(quoted, sorted(words)))
        return
    cells = likely_alphabet(words)
    if not width and lengths[0] == lengths[-1]:
        width = str(lengths[0])
    if width and evidence.depth(name) == 1 and width != "1" and not _is_array(name, evidence):
        yield _grid(name, width, cells, evidence)
    else:
        yield f"string({name}, {alphabet(cells)}, {width or f'{lengths[0]}, {lengths[-1]}'})"
        if evidence.depth(name):
            yield from evidence.first(f"distinct({name})")
        elif len(evidence.inputs) > 1 and len(cells) < _MAX_CHOICES:
            yield from filter(evidence.obeys, (f"count({name}, {quoted(c)}) == 1" for c in cells))
    if all(map(INTEGER.fullmatch, words)) and not _width(name, evidence):
        yield f'{name}[1] != "0"'


def _is_array(name: str, evidence: _Evidence) -> bool:
    variable = evidence.format.variables[name]
    return variable.is_array or len(variable.line.alternatives[0]) > 1


def _grid(name: str, width: str, cells: str, evidence: _Evidence) -> str:
    rare = cells if len(cells) <= 2 * _MAX_CHOICES else "".join(filter(str.isupper, cells))
    once = "".join(c for c in rare if evidence.obeys(f"sum(count({name}, {quoted(c)})) == 1"))
    options = f", once={alphabet(once)}" if 0 < len(once) < len(cells) else ""
    return f"grid({name}, {width}, {alphabet(cells)}{options})"


def _integer_rules(name: str, seen: list[int], evidence: _Evidence) -> Iterator[str]:
    least, most = seen[0], seen[-1]
    depth, sizes = evidence.depth(name), evidence.sizes(name)
    if depth and least == 1:
        permutation = evidence.first(f"permutation({name})", f"permutation(all({name}))")
        if permutation:
            yield from permutation
            return
    yield f"{name} == {least}" if least == most else f"{least} <= {name} <= {most}"
    if least == -1 and 0 not in seen:
        yield f"{name} != 0"
    if least >= -1:
        signs = ("<", "<=") if least == 0 or not depth else ("<=",)
        for size in sizes:
            yield from evidence.first(*(f"{name} {sign} {size}" for sign in signs))
    if len(seen) > 2 and most > 100:
        yield from evidence.first(f"prime({name})")
    if depth:
        yield from evidence.first(f"increasing({name})", f"nondecreasing({name})")
        yield from evidence.first(f"distinct({name})")
        yield from evidence.first(f"{name} <= i")
        yield from evidence.first(*(f"sum({name}) == {size}" for size in sizes))


def _pair_rules(u: str, v: str, evidence: _Evidence, rules: list[str]) -> list[str]:
    """Two values that follow each other in the same repetition, such as the ends of an edge."""
    first, second = evidence.format.variables[u], evidence.format.variables[v]
    if first.scope != second.scope or not evidence.depth(u):
        if not evidence.depth(u) + evidence.depth(v) and not {u, v} & evidence.counted:
            return evidence.first(f"{u} < {v}", f"{u} <= {v}")
        return []
    found = evidence.first(f"{u} < {v}", f"{u} <= {v}", f"{u} != {v}")
    if first.line != second.line or first.is_optional:
        return found
    for size in evidence.sizes(u):
        if f"{u} <= {size}" in rules and f"{v} <= {size}" in rules:
            if evidence.obeys(f"tree({size}, {u}, {v})"):
                return [*found, f"tree({size}, {u}, {v})"]
            if evidence.obeys(f"simple({u}, {v})"):
                return [
                    *found,
                    f"simple({u}, {v})",
                    *evidence.first(f"connected({size}, {u}, {v})"),
                ]
    if f"distinct({u})" in rules or f"distinct({v})" in rules:
        return found
    return found + evidence.first(f"distinct({u}, {v})")
