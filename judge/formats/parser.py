"""Reading the text of a format. It is data: no part of it is ever run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from judge.errors import JudgeError
from judge.formats.model import Expr, Format, Item, Layout, LayoutLine, Repeat, Rule
from judge.formats.operations import Op
from judge.formats.syntax import (
    Relation,
    WrittenFormat,
    WrittenRule,
    chain,
    joined,
    listed,
    name,
    number,
    operation,
    quoted,
)
from judge.formats.tokenizer import Mistake, Tokens
from judge.formats.type_checker import check_format, check_rules

KEYWORDS = ("repeat", "and", "or", "not", "in", "if", "else")
_MAX_CHARACTERS = 20_000
_MAX_NESTING = 6
_RELATIONS: tuple[Relation, ...] = get_args(Relation)
_LINE_ENDS = ("\n", ";", "}", "")


def parse_format(text: str, where: str) -> Format:
    """`where` starts each error message: the file and key, or the flag, that the text is from."""
    return check_format(parse_written(text, where), where)


def parse_written(text: str, where: str) -> WrittenFormat:
    with _tokens_of(text, where) as tokens:
        _skip_to_content(tokens, "\n")
        layout = _block(tokens, tokens.indent() if tokens.next.text else 0, nesting=0)
        rules = []
        while _skip_to_content(tokens, "\n", ";"):
            if not _starts_rule(tokens):
                raise Mistake(
                    "this is no rule, as it holds no comparison or call. Put the lines of the "
                    "input first, all lined up, and start a rule in words with ?."
                )
            rules.append(_rule(tokens, is_guess=tokens.skip("~")))
    unchecked = (token.text[1:].strip() for token in tokens.all if token.kind == "unchecked")
    return WrittenFormat(layout, tuple(rules), tuple(filter(None, unchecked)), text)


def parse_rule(format: Format, text: str, where: str) -> Rule:
    """One more rule over the names of a format, such as a subtask's `H == 1`."""
    parts: list[WrittenRule] = []
    with _tokens_of(text, where) as tokens:
        while not parts or tokens.next.kind != "end":
            if not (tokens.skip("\n") or tokens.skip(";")):
                parts.append(_rule(tokens, is_guess=False))
    return Rule(text.strip(), check_rules(format, parts, where, text))


def parse_count(text: str) -> Expr:
    """Arithmetic such as `N-1`, as it is written."""
    with _tokens_of(text, "a count") as tokens:
        return _sum(tokens)


@contextmanager
def _tokens_of(text: str, where: str) -> Iterator[Tokens]:
    """A mistake is reported at the token that is next when it is found."""
    if len(text) > _MAX_CHARACTERS:
        raise JudgeError(
            f"{where}: this may hold at most {_MAX_CHARACTERS} characters. Shorten it."
        )
    tokens = Tokens(text.removeprefix("\ufeff"))
    try:
        yield tokens
    except Mistake as mistake:
        raise mistake.placed(where, tokens.text, tokens.line_number()) from None


def _skip_to_content(tokens: Tokens, *separators: str) -> bool:
    """Pass over these, and over `?` lines. Return whether anything follows."""
    while tokens.next.text in separators or tokens.next.kind == "unchecked":
        tokens.take()
    return tokens.next.kind != "end"


def _starts_rule(tokens: Tokens) -> bool:
    """A rule holds a comparison or a call, outside any square brackets."""
    if tokens.next.text == "repeat":
        return False
    brackets = 0
    for place in range(tokens.place, len(tokens.all)):
        text = tokens.all[place].text
        brackets += (text == "[") - (text == "]")
        if text in _LINE_ENDS:
            break
        if not brackets and text in (*_RELATIONS, "(", "~", "=", "≤", "≦", "≥", "≠"):
            return True
    return False


# The lines of the input.


def _block(tokens: Tokens, indent: int | None, nesting: int) -> Layout:
    """The lines at this indent. Between braces it is None, and indents mean nothing."""
    nodes: list[LayoutLine | Repeat] = []
    while _skip_to_content(tokens, "\n", ";"):
        if tokens.next.text == "}" or _starts_rule(tokens):
            break
        if indent is not None and tokens.indent() < indent:
            break
        if indent is not None and tokens.indent() > indent and nodes:
            raise Mistake("this line is indented, but follows no 'repeat N:'. Line it up.")
        if nodes and _runs_to_end(nodes[-1]):
            raise Mistake("nothing can follow 'repeat to end'. Indent this line, or remove it.")
        nodes.append(_node(tokens, nesting))
    if not nodes:
        raise tokens.unexpected("a line of the input", "Write its values, like 'N M'.")
    return tuple(nodes)


def _runs_to_end(node: LayoutLine | Repeat) -> bool:
    return isinstance(node, Repeat) and node.times is None and not node.until


def _node(tokens: Tokens, nesting: int) -> LayoutLine | Repeat:
    return _repeat(tokens, nesting) if tokens.next.text == "repeat" else _line(tokens)


def _repeat(tokens: Tokens, nesting: int) -> Repeat:
    if nesting >= _MAX_NESTING:
        raise Mistake(f"repeats nest at most {_MAX_NESTING} deep. Write it more simply.")
    indent, place = tokens.indent(), tokens.line_number()
    tokens.take()
    times, until = None, ""
    if tokens.skip("to", "end"):
        if nesting:
            raise Mistake("'repeat to end' cannot be inside a repeat. Give it a count.")
    elif tokens.skip("until"):
        until = " ".join(tokens.next.text[1:-1].split())
        if tokens.next.kind != "quoted" or not until:
            raise tokens.unexpected("the closing line", 'Write it like: repeat until "0 0":')
        tokens.take()
    else:
        times = _sum(tokens)
    tokens.expect(":", "Write it like 'repeat M: u v'.")
    return Repeat(times, _body(tokens, indent, nesting + 1), until, place)


def _body(tokens: Tokens, indent: int, nesting: int) -> Layout:
    if tokens.skip("{"):
        body = _block(tokens, None, nesting)
        tokens.expect("}", "Close the braces before the rules.")
        return body
    if tokens.next.text not in _LINE_ENDS:
        return (_node(tokens, nesting),)
    colon = tokens.place
    _skip_to_content(tokens, "\n")
    if tokens.next.text in _LINE_ENDS or tokens.indent() <= indent:
        tokens.place = colon
        raise Mistake("this repeats nothing. Indent its lines, or put them in { braces }.")
    return _block(tokens, tokens.indent(), nesting)


def _line(tokens: Tokens) -> LayoutLine:
    start, place = tokens.place, tokens.line_number()
    alternatives = [_items(tokens)]
    while tokens.skip("|"):
        alternatives.append(_items(tokens))
    return LayoutLine(tuple(alternatives), tokens.text_since(start), place)


def _items(tokens: Tokens) -> tuple[Item, ...]:
    items: list[Item] = []
    while not items or tokens.next.text not in (*_LINE_ENDS, "|"):
        token = tokens.next
        if token.kind == "quoted" and token.text[1:-1].split():
            items += [Item(word=word) for word in tokens.take().text[1:-1].split()]
        elif token.kind == "name" and token.text not in KEYWORDS:
            items.append(Item(tokens.take().text, _array_length(tokens)))
        else:
            fix = 'Write values like N M or A[N], and a fixed word in quotes, like "1" x.'
            raise tokens.unexpected("the name of a value", fix)
    return tuple(items)


def _array_length(tokens: Tokens) -> Expr | None:
    if not tokens.skip("["):
        return None
    length = _sum(tokens)
    tokens.expect("]", "Write an array like A[N].")
    if tokens.next.text == "[":
        raise Mistake("an array has one length. Write a matrix as 'repeat H: A[W]'.")
    return length


# Rules and counts, from the operators that bind most loosely to those that bind most tightly.


def _rule(tokens: Tokens, is_guess: bool) -> WrittenRule:
    start, place = tokens.place, tokens.line_number()
    expr = _conditional(tokens)
    if tokens.next.text not in ("\n", ";", "") and tokens.next.kind != "unchecked":
        raise tokens.unexpected("the end of the rule", "Start a rule in words with ?.")
    return WrittenRule(expr, is_guess, tokens.text_since(start), place)


def _conditional(tokens: Tokens) -> Expr:
    body = _condition(tokens, allows_lists=True)
    if not tokens.skip("if"):
        return body
    condition = _condition(tokens, allows_lists=True)
    if not tokens.skip("else"):
        return operation("if", body, condition)
    with tokens.nested():
        return operation("if", body, condition, _conditional(tokens))


def _condition(tokens: Tokens, allows_lists: bool) -> Expr:
    def conjunction() -> Expr:
        return _joined_by(tokens, "and", lambda: _negation(tokens, allows_lists))

    return _joined_by(tokens, "or", conjunction)


def _joined_by(tokens: Tokens, word: Literal["and", "or"], operand: Callable[[], Expr]) -> Expr:
    operands = [operand()]
    while tokens.skip(word):
        operands.append(operand())
    return joined(word, operands)


def _negation(tokens: Tokens, allows_lists: bool) -> Expr:
    if not tokens.skip("not"):
        return _comparison(tokens, allows_lists)
    with tokens.nested():
        return operation("not", _negation(tokens, allows_lists))


def _comparison(tokens: Tokens, allows_lists: bool) -> Expr:
    first = _operands(tokens, allows_lists)
    others: list[Expr | Relation] = []
    while relation := _relation(tokens):
        others += [relation, listed(_operands(tokens, allows_lists))]
    if others:
        return chain(listed(first), *others)
    return operation("tuple", *first) if len(first) > 1 else first[0]


def _relation(tokens: Tokens) -> Relation | None:
    return next((one for one in _RELATIONS if tokens.skip(*one.split())), None)


def _operands(tokens: Tokens, allows_lists: bool) -> list[Expr]:
    operands = [_sum(tokens)]
    while allows_lists and tokens.skip(","):
        if tokens.next.text == ")":
            return [operation("tuple", *operands)]
        operands.append(_sum(tokens))
    return operands


def _sum(tokens: Tokens) -> Expr:
    def product() -> Expr:
        return _from_left(tokens, ("*", "/", "//", "%"), lambda: _power(tokens))

    return _from_left(tokens, ("+", "-"), product)


def _from_left(tokens: Tokens, operators: tuple[Op, ...], operand: Callable[[], Expr]) -> Expr:
    result = operand()
    while op := next(filter(tokens.skip, operators), None):
        result = operation(op, result, operand())
    return result


def _power(tokens: Tokens) -> Expr:
    with tokens.nested():
        if tokens.skip("-"):
            return operation("negative", _power(tokens))
        base = _atom(tokens)
        return operation("^", base, _power(tokens)) if tokens.skip("^") else base


def _atom(tokens: Tokens) -> Expr:
    token = tokens.next
    if token.kind == "number":
        return number(tokens.take().text)
    if token.kind == "quoted":
        text = ""
        while tokens.next.kind == "quoted":  # Side by side they join, so "'" '"' holds both quotes.
            text += tokens.take().text[1:-1]
        return quoted(text)
    if tokens.skip("("):
        inside = _condition(tokens, allows_lists=True)
        tokens.expect(")", "Close the parenthesis.")
        return inside if inside.op == "tuple" else operation("group", inside)
    if token.kind != "name" or token.text in KEYWORDS:
        raise tokens.unexpected("a name or a number", "Write a rule like 1 <= N <= 10^5.")
    tokens.take()
    if tokens.skip("("):
        return Expr("call", _arguments(tokens), token.text)
    indices = []
    while tokens.skip("["):
        indices.append(_sum(tokens))
        tokens.expect("]", "Give each index its own brackets, as in S[y][x].")
    return name(token.text, *indices)


def _arguments(tokens: Tokens) -> tuple[Expr, ...]:
    arguments = []
    while True:
        key = tokens.next.text
        if tokens.next.kind == "name" and tokens.skip(key, "="):
            arguments.append(Expr("keyword", (_sum(tokens),), key))
        else:
            arguments.append(_condition(tokens, allows_lists=False))
        if not tokens.skip(","):
            tokens.expect(")", "Close the parenthesis.")
            return tuple(arguments)
