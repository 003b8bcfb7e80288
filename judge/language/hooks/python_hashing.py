"""Deciding whether a Python source's output can depend on the hash seed.

The seed decides the order of a set, and the result of `hash`. When in doubt the answer is yes,
which costs only a few more starts of the interpreter.
"""

import ast

# Nothing in these hands a set, a hash or a way to either to its caller.
_PLAIN_MODULES = frozenset(
    """__future__ array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools math numbers operator os pypyjit queue random re resource string
    sys threading time typing""".split()  # noqa: SIM905
)
_REFLECTION = frozenset(
    """hash eval exec compile getattr globals locals vars attrgetter methodcaller modules environ
    getenv system popen __hash__ __import__ __builtins__ __dict__ __globals__ __subclasses__
    __getattribute__ __self__ __origin__ __annotations__""".split()  # noqa: SIM905
)
_SET_TYPES = ("set", "frozenset")
_ORDERLESS_METHODS = ("add", "discard", "remove", "update", "clear", "isdisjoint", "issubset")
_ORDERLESS_FUNCTIONS = ("len", "bool", "sorted", "min", "max")
_VIEW_READERS = ("list", "tuple", "sum", "any", "all", "enumerate", "zip", "reversed", "dict")


def depends_on_hash_seed(text: str, *, sets_are_ordered: bool) -> bool:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    program = _Program(tree)
    for node in program.parents:
        if not _PLAIN_MODULES.issuperset(_imported_by(node)) or _name_in(node) in _REFLECTION:
            return True
        if not sets_are_ordered and program.may_show_set_order(node):
            return True
    return False


def _imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return ["." if node.level else str(node.module).partition(".")[0]]
    return []


def _name_in(node: ast.AST) -> str:
    """The name that a variable, attribute, import, definition or parameter has."""
    for key in ("id", "attr", "name", "arg"):
        if hasattr(node, key):
            return str(getattr(node, key))
    return ""


class _Program:
    def __init__(self, tree: ast.AST) -> None:
        self.parents = {
            child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)
        }
        self._reads: dict[str, list[ast.AST]] = {}
        self._redefined = set()
        for node in self.parents:
            if isinstance(getattr(node, "ctx", None), ast.Load):
                self._reads.setdefault(_name_in(node), []).append(node)
            else:
                self._redefined.update([_name_in(node), getattr(node, "asname", "")])

    def may_show_set_order(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        if isinstance(node, (ast.Set, ast.SetComp)):
            return not self._is_orderless(node)
        if isinstance(node, ast.Name) and node.id in _SET_TYPES:
            return not (is_called and self._is_orderless(parent))
        if isinstance(node, ast.Attribute) and node.attr in ("keys", "items"):
            # A dictionary's views are ordered, but `&`, `|`, `-` and `^` make sets of them.
            return not (is_called and self._is_only_read(parent))
        return False

    def _is_orderless(self, value: ast.AST) -> bool:
        """Whether a set is used, directly or through one variable, only in ways that hide order."""
        parent = self.parents[value]
        if not isinstance(parent, ast.Assign):
            return self._hides_order(value)
        return all(
            isinstance(target, ast.Name)
            and all(map(self._hides_order, self._reads.get(target.id, [])))
            for target in parent.targets
        )

    def _hides_order(self, value: ast.AST) -> bool:
        parent = self.parents[value]
        if isinstance(parent, ast.Attribute):
            return parent.attr in _ORDERLESS_METHODS
        if isinstance(parent, (ast.If, ast.While, ast.IfExp)):
            return parent.test is value
        if isinstance(parent, ast.Call):
            # With a key, ties are broken by the order.
            is_only_argument = parent.args == [value] and not parent.keywords
            return is_only_argument and self._calls(parent, _ORDERLESS_FUNCTIONS)
        return isinstance(parent, (ast.Compare, ast.UnaryOp))

    def _is_only_read(self, view: ast.AST) -> bool:
        parent = self.parents[view]
        if isinstance(parent, ast.Call) and parent.args == [view]:
            return self._calls(parent, _VIEW_READERS + _ORDERLESS_FUNCTIONS)
        return isinstance(parent, (ast.For, ast.comprehension, ast.Compare, ast.Starred))

    def _calls(self, call: ast.Call, built_ins: tuple[str, ...]) -> bool:
        function = call.func
        return isinstance(function, ast.Name) and function.id in set(built_ins) - self._redefined
