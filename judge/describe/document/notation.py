"""One plain spelling for mathematics, whether it came as LaTeX or was copied from a page.

In it, relations and operators are single characters, every script is in braces (`A_{i}`,
`10^{9}`), and a fraction is `((a)/(b))`.
"""

import re
import unicodedata
from itertools import groupby

_COMMANDS_OF_SIGN = {
    "≤": "le leq leqq leqslant",
    "≥": "ge geq geqq geqslant",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "≡": "equiv",
    "*": "times cdot ast",
    "∈": "in",
    "∉": "notin",
    "…": "dots ldots cdots dotsc dotsb dotsm dotso",
    "⋮": "vdots ddots",
    "∑": "sum",
    "|": "lvert rvert vert mid",
    "{": "lbrace {",
    "}": "rbrace }",
    "[": "lbrack",
    "]": "rbrack",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "⇒": "Rightarrow implies Longrightarrow rightarrow",
    "'": "prime",
    "l": "ell",
    "\N{COMBINING LONG SOLIDUS OVERLAY}": "not",
    " mod ": "mod bmod",
    " and ": "land wedge",
    " or ": "lor vee",
    " ": "quad qquad space enspace \\",
    "": "left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits rm it bf tt , ; : !"
    " mathrm mathit mathbf mathtt mathsf boldsymbol bm operatorname underline small large",
}
_SIGNS = {name: sign for sign, names in _COMMANDS_OF_SIGN.items() for name in names.split()}
_INVISIBLE_ARGUMENT = ("hspace", "vspace", "phantom", "hphantom", "color", "textcolor")
_TEXT_COMMANDS = ("text", "textrm", "textbf", "textit", "mbox")
_TEX_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_MAX_DEPTH = 30

_SYNONYMS = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    "\N{MULTIPLICATION SIGN}": "*",
    "\N{DOT OPERATOR}": "*",
    "\N{MIDDLE DOT}": "*",
    "\N{ASTERISK OPERATOR}": "*",
    "\N{DIVIDES}": "|",
    "\N{PRIME}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\N{COMBINING LONG SOLIDUS OVERLAY}=": "≠",
    "\N{COMBINING LONG SOLIDUS OVERLAY}∈": "∉",
    "≦": "≤",
    "≧": "≥",
    "⩽": "≤",
    "⩾": "≥",
    "⟹": "⇒",
    "⋯": "…",
    "⋱": "⋮",
    "...": "…",
    "^{'}": "'",
}


def plain(text: str) -> str:
    """Text with one character for each sign, and no full-width or slanted letters."""
    text = unicodedata.normalize("NFKC", _with_marked_scripts(text))
    for synonym, sign in _SYNONYMS.items():
        text = text.replace(synonym, sign)
    return text


def _with_marked_scripts(text: str) -> str:
    """10⁵ becomes 10^{5}. Unicode normalisation alone would turn it into 105."""
    if text.isascii():
        return text
    parts = []
    for kind, run in groupby(text, lambda c: unicodedata.decomposition(c).partition(" ")[0]):
        characters = "".join(run)
        mark = {"<super>": "^", "<sub>": "_"}.get(kind)
        parts.append(f"{mark}{{{characters}}}" if mark else characters)
    return "".join(parts).replace("},_{", ",")


def from_tex(tex: str, *, keep_spaces: bool = False) -> str:
    """LaTeX in the plain spelling. Its spaces mean nothing, except in an Input block."""
    tokens = _TEX_TOKEN.findall(tex)[::-1]
    parts = []
    while tokens:
        parts.append(_take(tokens, keep_spaces, depth=0))
    return "".join(parts)


def with_braced_scripts(text: str) -> str:
    """Formulas typed without any markup, such as `A_i <= 10^9`, in the plain spelling."""
    text = re.sub(r"(?<=\d) ?\*\* ?(?=-?\d)", "^", text)
    text = re.sub(r"(?<![\w.])(\d+(?:\.\d+)?)[eE]\+?(-?\d+)\b", r"\1*10^\2", text, flags=re.ASCII)
    text = re.sub(r"(?<![\d.])1\*(?=10\^)", "", text)
    text = re.sub(r"(?<=\d) ?x ?(?=10\^)", "*", text)
    text = re.sub(r"\^\((-\d+)\)", r"^\1", text)
    text = re.sub(r"(?<=[A-Za-z0-9)])([_^])(-?[0-9]+|[A-Za-z])", r"\1{\2}", text)
    return text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠")


def readable(text: str) -> str:
    """A sentence as a person would type it, for a `?` line."""
    text = re.sub(r"([_^])\{(\w+)\}", r"\1\2", text)
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _take(tokens: list[str], keep_spaces: bool, depth: int) -> str:
    """Remove the next character, group or command from the end of `tokens`, and spell it."""
    token = tokens.pop()
    if depth > _MAX_DEPTH:
        return token

    def argument(spaced: bool = False) -> str:
        while tokens and tokens[-1].isspace():
            tokens.pop()
        return _take(tokens, spaced, depth + 1) if tokens else ""

    if token == "{":
        parts = []
        while tokens and tokens[-1] != "}":
            parts.append(_take(tokens, keep_spaces, depth + 1))
        del tokens[-1:]
        return "".join(parts)
    if token in ("_", "^"):
        script = argument()
        while script.isdigit() and tokens and tokens[-1].isdigit():
            script += tokens.pop()
        return f"{token}{{{script}}}"
    if token.isspace():
        before_script = tokens and tokens[-1] in ("_", "^")
        return " " if keep_spaces and not before_script else ""
    if token == "~" or token[1:].isspace():
        return " "
    if not token.startswith("\\"):
        return token
    name = token[1:]
    if name in ("frac", "dfrac", "tfrac", "cfrac"):
        return f"(({argument()})/({argument()}))"
    if name in _INVISIBLE_ARGUMENT:
        argument()
        return ""
    if name in _TEXT_COMMANDS:
        return argument(spaced=True)
    if name == "texttt":
        return f"`{argument()}`"
    if name == "pmod":
        return f"(mod {argument()})"
    if name == "sqrt":
        return f"√({argument()})"
    return _SIGNS.get(name, name)
