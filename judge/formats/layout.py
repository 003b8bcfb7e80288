"""The first half of a format: the lines of the input."""

from judge.formats import syntax
from judge.formats.binding import Names, bind
from judge.formats.building import require
from judge.formats.model import NUMBER, Expr, Item, Line, Repeat, Scope, Variable, encloses
from judge.formats.operations import AGGREGATES
from judge.formats.tokens import Mistake, Tokens

_LINE_ENDS = ("\n", ";", "}", "")
_MAX_NESTING = 6
Nodes = tuple[Line | Repeat, ...]


def starts_rule(tokens: Tokens) -> bool:
    """A rule holds a comparison or a call, outside any square brackets."""
    if tokens.next.text == "repeat":
        return False
    brackets = 0
    for place in range(tokens.place, len(tokens.all)):
        text = tokens.all[place].text
        brackets += (text == "[") - (text == "]")
        if text in _LINE_ENDS:
            break
        if not brackets and text in (*syntax.COMPARISONS, "(", "~", "=", "≤", "≦", "≥", "≠"):
            return True
    return False


class LayoutParser:
    def __init__(self, tokens: Tokens, types: dict[str, str]) -> None:
        self.tokens = tokens
        self.types = types
        self.variables: dict[str, Variable] = {}
        self.counts: dict[Scope, Expr | None] = {}
        self.tests: set[Scope] = set()

    def block(self, scope: Scope, indent: int | None) -> Nodes:
        """The lines at this indent. Between braces it is None, and indents mean nothing."""
        tokens = self.tokens
        nodes: list[Line | Repeat] = []
        while True:
            while tokens.next.text in ("\n", ";") or tokens.next.kind == "unchecked":
                tokens.take()
            if tokens.next.text in ("}", "") or starts_rule(tokens):
                break
            if indent is not None and tokens.indent() < indent:
                break
            if indent is not None and tokens.indent() > indent and nodes:
                raise Mistake("this line is indented, but follows no 'repeat N:'. Line it up.")
            if nodes and isinstance(nodes[-1], Repeat) and _runs_to_end(nodes[-1]):
                raise Mistake("nothing can follow 'repeat to end'. Indent this line, or remove it.")
            nodes.append(self._node(scope))
        if not nodes:
            raise tokens.unexpected("a line of the input", "Write its values, like 'N M'.")
        return tuple(nodes)

    def _node(self, scope: Scope) -> Line | Repeat:
        return self._repeat(scope) if self.tokens.next.text == "repeat" else self._line(scope)

    def _repeat(self, outer: Scope) -> Repeat:
        tokens = self.tokens
        if len(outer) >= _MAX_NESTING:
            raise Mistake(f"repeats nest at most {_MAX_NESTING} deep. Write it more simply.")
        indent = tokens.indent()
        tokens.take()
        count, until = None, ""
        spelling = f"any number of (#{len(self.counts) + 1})"
        if tokens.skip("to", "end"):
            if outer:
                raise Mistake("'repeat to end' cannot be inside a repeat. Give it a count.")
        elif tokens.skip("until"):
            until = " ".join(tokens.next.text[1:-1].split())
            if tokens.next.kind != "quoted" or not until:
                raise tokens.unexpected("the closing line", 'Write it like: repeat until "0 0":')
            tokens.take()
        else:
            count, spelling = self._count(outer)
        tokens.expect(":", "Write it like 'repeat M: u v'.")
        scope = (*outer, spelling)
        self.counts[scope] = count
        body = self._body(scope, indent)
        if len(body) > 1:
            self.tests.add(scope)
        return Repeat(body, scope, count, until)

    def _body(self, scope: Scope, indent: int) -> Nodes:
        tokens = self.tokens
        if tokens.skip("{"):
            body = self.block(scope, None)
            tokens.expect("}", "Close the braces before the rules.")
            return body
        if tokens.next.text not in _LINE_ENDS:
            return (self._node(scope),)
        colon = tokens.place
        while tokens.next.text == "\n" or tokens.next.kind == "unchecked":
            tokens.take()
        if tokens.next.text in _LINE_ENDS or tokens.indent() <= indent:
            tokens.place = colon
            raise Mistake("this repeats nothing. Indent its lines, or put them in { braces }.")
        return self.block(scope, tokens.indent())

    def _count(self, scope: Scope) -> tuple[Expr, str]:
        start = self.tokens.place
        raw = syntax.arithmetic(self.tokens)
        spelling = "".join(token.text for token in self.tokens.all[start : self.tokens.place])
        positions = {name: within for name, within in (("i", scope), ("j", scope[:-1])) if within}
        count = bind(raw, Names(self.variables, frozenset(self.tests), positions))
        require(NUMBER, [count], "a count")
        for part in count.walk():
            is_of_name = all(argument.op == "name" for argument in part.args)
            is_plain = part.op in ("sum", "min", "max", "size") and is_of_name
            if part.op in ("index", "and", "or", "all", "before") or (
                part.op in AGGREGATES and not is_plain
            ):
                raise Mistake(f"'{spelling}' is too involved for a count. Use earlier values.")
            if part.op in AGGREGATES and encloses(part.args[0].scope, scope):
                raise Mistake(f"'{spelling}' is not known yet. Use values that have been read.")
        if not encloses(count.scope, scope):
            raise Mistake(f"'{spelling}' has many values here. Use one, or their sum.")
        return count, spelling

    def _line(self, scope: Scope) -> Line:
        tokens = self.tokens
        start = tokens.place
        is_choice = self._has_alternatives()
        # Names are declared as they come, since `K A[K]` uses one on its own line.
        unfinished = Line((), scope, "", f"line {start}")
        alternatives = [self._items(unfinished, is_choice)]
        while tokens.skip("|"):
            alternatives.append(self._items(unfinished, is_choice))
        line = unfinished._replace(
            alternatives=tuple(alternatives),
            text=tokens.text_since(start),
            word_place=_telling_place(alternatives) if is_choice else 0,
        )
        for name, variable in self.variables.items():
            if variable.line is unfinished:
                in_all = all(name in (item.name for item in items) for items in alternatives)
                is_optional = not in_all and not variable.is_array
                self.variables[name] = variable._replace(line=line, is_optional=is_optional)
        return line

    def _has_alternatives(self) -> bool:
        for token in self.tokens.all[self.tokens.place :]:
            if token.text == "|" or token.text in _LINE_ENDS:
                return token.text == "|"
        return False

    def _items(self, line: Line, is_choice: bool) -> tuple[Item, ...]:
        tokens = self.tokens
        items: list[Item] = []
        while not items or tokens.next.text not in (*_LINE_ENDS, "|"):
            token = tokens.next
            if token.kind == "quoted" and token.text[1:-1].split():
                items += [Item(word=word) for word in tokens.take().text[1:-1].split()]
            elif token.kind == "name" and token.text not in syntax.KEYWORDS:
                items.append(self._value(line, is_choice, items))
            else:
                fix = 'Write values like N M or A[N], and a fixed word in quotes, like "1" x.'
                raise tokens.unexpected("the name of a value", fix)
        return tuple(items)

    def _value(self, line: Line, is_choice: bool, before: list[Item]) -> Item:
        name = self.tokens.take().text
        length, scope = None, line.scope
        if self.tokens.skip("["):
            length, spelling = self._count(scope)
            self.tokens.expect("]", "Write an array like A[N].")
            if self.tokens.next.text == "[":
                raise Mistake("an array has one length. Write a matrix as 'repeat H: A[W]'.")
            for used in length.names():
                if self.variables[used].line is line and used not in (item.name for item in before):
                    raise Mistake(f"'{used}' is not in this alternative. Add it before '{name}'.")
            # Other alternatives leave it empty, so it pairs with no other array.
            scope = (*scope, f"{spelling} (in {name})" if is_choice else spelling)
            self.counts[scope] = length
        variable = Variable(name, scope, line, self.types.get(name, "integer"), length is not None)
        is_repeated = any(item.name == name for item in before)
        if is_repeated or self.variables.setdefault(name, variable) != variable:
            raise Mistake(f"'{name}' is read twice. Give one of them another name.")
        return Item(name, length)


def _runs_to_end(repeat: Repeat) -> bool:
    return repeat.times is None and not repeat.until


def _telling_place(alternatives: list[tuple[Item, ...]]) -> int:
    for place, items in enumerate(zip(*alternatives, strict=False)):
        if any(item.length for item in items):
            break
        words = {item.word for item in items if item.word}
        if len(words) == len(alternatives):
            return place
    raise Mistake(
        "nothing tells these alternatives apart. "
        'Give each its own quoted word in the same place, like "1" x | "2" l r.'
    )
