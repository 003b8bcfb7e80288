"""A saved page or a Markdown file as a list of passages of plain text."""

import html
import re
from dataclasses import dataclass
from typing import Literal

lazy from lxml import etree
lazy from markdown_it import MarkdownIt

from judge.describe.document.notation import from_tex, plain, with_braced_scripts

PassageKind = Literal["heading", "text", "item", "pre"]  # an item is one of a list


@dataclass(frozen=True)
class Passage:
    """Formulas in `text` are between dollar signs, and literal words between backquotes."""

    kind: PassageKind
    text: str
    depth: int = 0  # How many lists it lies in.


_SPAN = re.compile(r"(`[^`\n]{1,200}`|\$\$[^$]{1,2000}\$\$|\$[^$]{1,2000}\$)")
_TEX_BRACKETS = re.compile(r"\\[(\[]((?:(?!\\[(\[])[^$`]){1,400}?)\\[)\]]")
_STRUCK_OUT = re.compile(r"~~[^~]{1,400}~~|<(s|del|strike)>[^<]{0,400}</\1>")
_STYLE = re.compile(r"</?(?:span|font|b|i|em|strong|u|p|br)\b[^<>]{0,200}>|(?<!\d)\*\*|\*\*(?!\d)")
_SCRIPT_TAG = re.compile(r"<(sub|sup)>([^<>]{1,80})</\1>")
_RELATION_IN_CODE = re.compile(r"[\w)|}\]] ?(?:[<>!=]=|[<>≤≥≠≦≧]| = |\\[lgn]eq?) ?[-\w(|]")


def spelt_out(text: str, *, keep_spaces: bool = False) -> str:
    """The text of a block, with its formulas in the plain spelling of `notation`."""
    parts = _SPAN.split(text)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = _typed(part)
        elif part.startswith("`") and _RELATION_IN_CODE.search(part):
            parts[index] = _typed(part.strip("`"))
        elif part.startswith("$"):
            formula = plain(from_tex(part.strip("$"), keep_spaces=keep_spaces))
            parts[index] = with_braced_scripts(formula)
    return "".join(parts)


def _typed(text: str) -> str:
    text = re.sub(r"\\([_*%<>])", r"\1", text)  # Markdown's escapes
    bare = from_tex(text, keep_spaces=True) if re.search(r"\\[a-z]{2}", text) else text
    return with_braced_scripts(plain(bare))


def markdown_blocks(text: str) -> list[Passage]:
    # Inline Markdown stays as typed, or the underscores of formulas would become emphasis.
    tokens = MarkdownIt("commonmark").disable(["inline", "html_block", "reference"]).parse(text)
    blocks = []
    quoted: list[str] | None = None
    list_depth = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type.startswith("list_item"):
            list_depth += token.nesting
        elif token.type == "blockquote_open":
            quoted = []
        elif token.type == "blockquote_close" and quoted is not None:
            blocks.append(Passage("pre", "\n".join(quoted)))
            quoted = None
        elif token.type in ("fence", "code_block"):
            if re.fullmatch(r"(in|out)put\d+ *", token.info):
                blocks.append(Passage("heading", f"Sample {token.info}"))
            blocks.append(Passage("pre", html.unescape(token.content)))
        elif token.type == "inline":
            # Converters from HTML often escape the text of code spans twice.
            content = html.unescape(
                html.unescape(_STYLE.sub("", _STRUCK_OUT.sub("", token.content)))
            )
            content = _SCRIPT_TAG.sub(lambda tag: tag[2].join(_MARKS[tag[1]]), content)
            if "$" not in content:
                content = _TEX_BRACKETS.sub(r"$\1$", content)
            if quoted is not None:
                quoted.append(content)
            elif before and before.type == "heading_open":
                blocks.append(Passage("heading", content))
            else:
                blocks.append(Passage("item" if list_depth else "text", content, list_depth))
    return blocks


def html_blocks(text: str) -> list[Passage]:
    reader = _PageReader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", no_network=True)
    parser.feed(text.encode(errors="replace"))
    parser.close()
    return reader.blocks


_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_LISTS = ("ul", "ol")
_BLOCK_TAGS = (*_HEADINGS, *_LISTS, "p", "li", "div", "section", "pre", "blockquote", "tr")
_HIDDEN_TAGS = ("script", "style", "head", "button", "select", "textarea", "s", "del", "strike")
_HIDDEN_CLASSES = frozenset(("katex", "btn-copy", "div-btn-copy"))
_MARKS = {"var": ("$", "$"), "code": ("`", "`"), "sub": ("_{", "}"), "sup": ("^{", "}")}


class _PageReader:
    """Receives the parser's events. Of a formula that KaTeX has drawn, it keeps the source."""

    def __init__(self) -> None:
        self.blocks: list[Passage] = []
        self._parts: list[str] = []
        self._depth = 0
        self._open: list[tuple[PassageKind, bool, bool, str]] = [("text", False, False, "")]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        kind, hidden, in_formula, _ = self._open[-1]
        opening, closing = _MARKS.get(tag, ("", ""))
        if tag in _BLOCK_TAGS and kind != "pre":
            self._end_block()
            if tag in _HEADINGS:
                kind = "heading"
            elif tag == "pre":
                kind = "pre"
            elif tag == "li":
                kind = "item"
            self._depth += tag in _LISTS
        if tag in _HIDDEN_TAGS or _HIDDEN_CLASSES & set(attributes.get("class", "").split()):
            hidden = True
        if tag == "annotation":
            hidden = False
            opening = closing = "$"
        if tag == "br":
            opening = "\n"
        if hidden or (in_formula and opening == "$") or (kind == "pre" and tag == "code"):
            opening = closing = ""
        self._parts.append(opening)
        self._open.append((kind, hidden, in_formula or opening == "$", closing))

    def end(self, tag: str) -> None:
        if len(self._open) == 1:
            return
        self._parts.append(self._open[-1][3])
        if tag in _BLOCK_TAGS and self._open[-2][0] != "pre":
            self._end_block()
            self._depth -= tag in _LISTS
        self._open.pop()

    def data(self, text: str) -> None:
        kind, hidden, in_formula, _ = self._open[-1]
        if hidden:
            return
        if kind == "pre" and in_formula:
            text = text.replace("\n", "$\n$")
        self._parts.append(
            text if in_formula or "\\" not in text else _TEX_BRACKETS.sub(r"$\1$", text)
        )

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> None:
        text = "".join(self._parts)
        self._parts.clear()
        kind = self._open[-1][0]
        if text.strip() or kind == "pre":
            self.blocks.append(Passage(kind, text, self._depth))
