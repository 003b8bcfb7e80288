"""Reading the text of a format. It is data: no part of it is ever run."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from judge.errors import JudgeError
from judge.formats import syntax
from judge.formats.binding import Names, bind, conjuncts
from judge.formats.layout import LayoutParser, starts_rule
from judge.formats.model import TRUTH, Expr, Format, Grid, Rule
from judge.formats.tokens import Mistake, Tokens

MAX_CHARACTERS = 20_000
_MAX_RULE_PARTS = 5000
_MAX_RULE_DEPTH = 100
_DECLARED_TYPES = {"string": "string", "grid": "string", "real": "real"}


def parse_format(text: str, where: str) -> Format:
    """`where` starts each error message: the file and key, or the flag, that the text is from."""
    tokens = _tokens(text, where)
    with _placing_mistakes(tokens, where):
        parser = LayoutParser(tokens, _types(tokens))
        while tokens.next.text == "\n" or tokens.next.kind == "unchecked":
            tokens.take()
        layout = parser.block((), tokens.indent() if tokens.next.text else 0)
        names = Names(parser.variables, frozenset(parser.tests), {})
        rules: list[Rule] = []
        guesses: list[Rule] = []
        grids: dict[str, Grid] = {}
        while tokens.next.kind != "end":
            if tokens.next.text in ("\n", ";") or tokens.next.kind == "unchecked":
                tokens.take()
            elif not starts_rule(tokens):
                raise Mistake(
                    "this is no rule, as it holds no comparison or call. Put the lines of the "
                    "input first, all lined up, and start a rule in words with ?."
                )
            else:
                kept_in = guesses if tokens.skip("~") else rules
                kept_in.append(_rule(tokens, names, grids))
    unchecked = (token.text[1:].strip() for token in tokens.all if token.kind == "unchecked")
    return Format(
        text,
        layout,
        parser.variables,
        parser.counts,
        names.tests,
        tuple(rules),
        tuple(guesses),
        tuple(filter(None, unchecked)),
        tuple(grids.values()),
    )


def parse_rule(format: Format, text: str, where: str) -> Rule:
    """One more rule over the names of a format, such as a subtask's `H == 1`."""
    tokens = _tokens(text, where)
    checks: list[Expr] = []
    with _placing_mistakes(tokens, where):
        while not checks or tokens.next.kind != "end":
            if not (tokens.skip("\n") or tokens.skip(";")):
                checks += _rule(tokens, Names(format.variables, format.tests, {}), {}).checks
    return Rule(text.strip(), tuple(checks))


def _tokens(text: str, where: str) -> Tokens:
    if len(text) > MAX_CHARACTERS:
        raise JudgeError(f"{where}: this may hold at most {MAX_CHARACTERS} characters. Shorten it.")
    return Tokens(text.removeprefix("\ufeff"))


@contextmanager
def _placing_mistakes(tokens: Tokens, where: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        number = tokens.text.count("\n", 0, tokens.next.start)
        line = tokens.text.split("\n")[number].strip()
        excerpt = line if len(line) <= 70 else line[:69] + "…"
        place = f"line {number + 1} ({excerpt!r})" if line else f"line {number + 1}"
        raise JudgeError(f"{where}, {place}: {mistake}") from None


def _types(tokens: Tokens) -> dict[str, str]:
    """The names that are not integers. Counts may need this before any rule has been read."""
    types = {}
    texts = [token.text for token in tokens.all]
    for place, text in enumerate(texts[:-2]):
        if text in _DECLARED_TYPES and texts[place + 1] == "(":
            types[texts[place + 2]] = _DECLARED_TYPES[text]
    for place, text in enumerate(texts[:-2]):
        is_choice = text == "in" and texts[place + 1] == "("
        if (is_choice or text == "==") and tokens.all[place + 1 + is_choice].kind == "quoted":
            before = place - 1
            types.setdefault(texts[before], "word")
            while before >= 2 and texts[before - 1] == ",":
                before -= 2
                types.setdefault(texts[before], "word")
    return types


def _rule(tokens: Tokens, names: Names, grids: dict[str, Grid]) -> Rule:
    start = tokens.place
    raw = syntax.rule(tokens)
    if tokens.next.text not in ("\n", ";", "") and tokens.next.kind != "unchecked":
        raise tokens.unexpected("the end of the rule", "Start a rule in words with ?.")
    if _is_too_deep(raw) or next(islice(raw.walk(), _MAX_RULE_PARTS, None), None):
        raise Mistake("this rule is too long. Split it into several.")
    checks: list[Expr] = []
    for part in conjuncts(raw):
        check = bind(part, names.with_positions(part, raw))
        if check.kind != TRUTH:
            raise Mistake(f"this is {check.kind}, not a rule. Compare it with something.")
        if isinstance(check.value, Grid):
            grids[check.value.name] = check.value
        checks += conjuncts(check)
    return Rule(tokens.text_since(start), tuple(dict.fromkeys(checks)))


def _is_too_deep(raw: Expr) -> bool:
    level = [raw]
    for _ in range(_MAX_RULE_DEPTH):
        level = [argument for part in level for argument in part.args][:_MAX_RULE_PARTS]
    return bool(level)
