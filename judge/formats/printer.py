"""Writing a format, or a part of one, as text that the parser reads with the same meaning."""

import re
from collections.abc import Iterable, Iterator

from judge.formats.model import Expr, Item, Layout, LayoutLine
from judge.formats.operations import ARITHMETIC, MIRRORED, Op
from judge.formats.syntax import WrittenFormat, WrittenRule

# How tightly each operator binds. All else is an atom.
_STRENGTH: dict[Op, int] = {
    "if": 1,
    "or": 2,
    "and": 3,
    "not": 4,
    **dict.fromkeys(("chain", "in", *MIRRORED), 5),
    "list": 6,
    **dict.fromkeys(("+", "-"), 7),
    **dict.fromkeys(("*", "/", "//", "%"), 8),
    "negative": 9,
    "^": 10,
}
_ATOM = 11
# The checked operations whose function has another name.
_FUNCTIONS: dict[Op, str] = {
    "least": "min",
    "greatest": "max",
    "length": "len",
    "size": "len",
    "occurrences": "count",
}


def format_text(format: WrittenFormat) -> str:
    rules = map(_rule_line, format.rules)
    unchecked = (f"? {sentence}" for sentence in format.unchecked)
    return "\n".join([*_layout_lines(format.layout), "", *rules, *unchecked]).rstrip() + "\n"


def layout_text(layout: Layout) -> str:
    return "\n".join(_layout_lines(layout))


def _rule_line(rule: WrittenRule) -> str:
    return ("~ " if rule.is_guess else "") + expr_text(rule.expr)


def _layout_lines(layout: Layout) -> Iterator[str]:
    for node in layout:
        if isinstance(node, LayoutLine):
            yield line_text(node)
            continue
        count = f"until {_quoted(node.until)}" if node.until else "to end"
        head = f"repeat {expr_text(node.times) if node.times else count}:"
        if len(node.body) == 1 and isinstance(node.body[0], LayoutLine):
            yield f"{head} {line_text(node.body[0])}"
        else:
            yield head
            yield from ("    " + line for line in _layout_lines(node.body))


def line_text(line: LayoutLine) -> str:
    return " | ".join(" ".join(map(_item_text, items)) for items in line.alternatives)


def _item_text(item: Item) -> str:
    if item.word:
        return _quoted(item.word)
    return f"{item.name}[{expr_text(item.length)}]" if item.length else item.name


def expr_text(expr: Expr) -> str:
    """Of an expression as it is written, or of a checked one."""
    args = expr.args
    match expr.op:
        case "number":
            return str(expr.value)
        case "constant":
            return _constant_text(expr.value)
        case "position":
            return "i"
        case "name" | "index":
            return str(expr.value) + "".join(f"[{expr_text(index)}]" for index in args)
        case "character":
            return f"{expr_text(args[0])}[{expr_text(args[1])}]"
        case "keyword":
            return f"{expr.value}={expr_text(args[0])}"
        case "tuple" if len(args) == 1:
            return f"({expr_text(args[0])},)"
        case "tuple" | "group":
            return f"({_with_commas(args)})"
        case "call":
            return f"{expr.value}({_with_commas(args)})"
        case op if op in _STRENGTH:
            return _operator_text(expr)
        case op:
            return f"{_FUNCTIONS.get(op, op)}({_with_commas(args)})"


def _operator_text(expr: Expr) -> str:
    op, strength = expr.op, _STRENGTH[expr.op]
    if op in ARITHMETIC:
        left, right = expr.args
        left_text = _operand(left, _ATOM if op == "^" else strength)
        right_text = _operand(right, _ATOM if right.op == "negative" else strength + 1)
        return f"{left_text} % {right_text}" if op == "%" else f"{left_text}{op}{right_text}"
    first, *others = (_operand(part, strength + 1) for part in expr.args)
    match op:
        case "negative":
            return f"-{first}"
        case "not":
            return f"not {first}"
        case "list":
            return ", ".join([first, *others])
        case "if":
            return f"{first} if " + " else ".join([others[0], *map(expr_text, expr.args[2:])])
    signs = expr.value if op == "chain" else [op] * len(others)
    return first + "".join(f" {sign} {part}" for sign, part in zip(signs, others, strict=True))


def _operand(expr: Expr, least_strength: int) -> str:
    text = expr_text(expr)
    return text if _STRENGTH.get(expr.op, _ATOM) >= least_strength else f"({text})"


def _with_commas(parts: Iterable[Expr]) -> str:
    return ", ".join(map(expr_text, parts))


def _constant_text(value: object) -> str:
    if isinstance(value, str):
        return _quoted(value)
    large_power = re.fullmatch("(-?)1(0{7,})", str(value))
    return f"{large_power[1]}10^{len(large_power[2])}" if large_power else str(value)


def _quoted(text: str) -> str:
    """Quotes that follow each other join, so each kind can hold the other."""
    parts = re.findall('"+|[^"]+', text)
    return "".join(f"'{part}'" if '"' in part else f'"{part}"' for part in parts) or '""'
