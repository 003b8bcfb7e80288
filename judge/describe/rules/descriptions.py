"""Constraints that describe their subject in words: `S is a string of length N`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from string import ascii_letters

from judge.describe.document.formulas import Unreadable
from judge.describe.rules import phrases
from judge.describe.rules.phrases import Meaning
from judge.describe.rules.translation import Context, Translator
from judge.formats import syntax
from judge.formats.model import Expr
from judge.formats.syntax import Relation


@dataclass(frozen=True)
class Amount:
    """What "at least 2", "between 1 and N" or "exactly 1" allows."""

    low: Expr | None = None
    high: Expr | None = None
    exact: Expr | None = None

    def rule_on(self, subject: Expr, sign: Relation = "<=") -> Expr:
        if self.exact:
            return syntax.chain(subject, "==", self.exact)
        below = (self.low, sign) if self.low else ()
        above = (sign, self.high) if self.high else ()
        return syntax.chain(*below, subject, *above)


@dataclass(frozen=True)
class Phrase:
    meaning: Meaning
    amount: Amount
    literals: str = ""  # As the sentence lists them.
    formula: str = ""


@dataclass
class Description:
    """The phrases of one sentence, and the words that are left between them."""

    found: list[Phrase] = field(default_factory=list)
    characters: str = ""
    literals: list[str] = field(default_factory=list)
    says_string: bool = False
    says_made_of: bool = False
    says_choice: bool = False
    says_contains: bool = False
    says_each: bool = False
    is_complete: bool = True

    @property
    def meanings(self) -> list[Meaning]:
        return [phrase.meaning for phrase in self.found]

    def has(self, meaning: Meaning) -> bool:
        return meaning in self.meanings


def parse_description(text: str, context: Context) -> Description:
    description = Description(
        says_string=bool(phrases.SAYS_STRING.search(text)),
        says_each=bool(re.search(r"\beach (?!other)|それぞれ", text)),
        says_contains=bool(phrases.SAYS_CONTAINS.search(text)),
        says_made_of=bool(phrases.SAYS_MADE_OF.search(text)),
    )
    has_marks = "`" in text
    for meaning, pattern in phrases.PHRASES:
        found = pattern.search(text)
        while found:
            with suppress(Unreadable):
                description.found.append(_phrase(meaning, found, context))
                text = text[: found.start()] + "  " + text[found.end() :]
            found = pattern.search(text, found.start() + 1)
    if description.has("each once"):
        text = text.replace("exactly 1 times", " ")
    for pattern, characters in phrases.ALPHABETS:
        text, count = pattern.subn("  ", text)
        description.characters += characters if count else ""
    if not description.characters and phrases.ANY_LETTERS.search(text):
        text, description.characters = phrases.ANY_LETTERS.sub("  ", text), ascii_letters
    description.says_choice = bool(phrases.SAYS_CHOICE.search(text))
    literals, unknown = split_literals(text, has_marks, allows_words=description.says_choice)
    if phrases.NEGATION.search(" ".join(unknown)) or (unknown and description.says_choice):
        raise Unreadable
    if unknown and not description.says_made_of:
        literals, description.characters = [], ""
    description.literals = literals
    description.is_complete = not unknown
    return description


def split_literals(text: str, has_marks: bool, allows_words: bool) -> tuple[list[str], list[str]]:
    """The literal words of a text, and the words that are neither those nor filler."""
    literals = re.findall(r"`([^`]+)`", text)
    text = re.sub(r"`[^`]+`(?:'?s\b)?|(?<=\w)'s\b", "  ", text)
    text = re.sub(r"\b(and|or)(?=[^\w\s])", r"\1 ", text)
    unknown = []
    for chunk in phrases.FILLER.sub(" ", text).split():
        for word in filter(None, chunk.split(",")):
            is_plain = len(word) == 1 or re.fullmatch(r"-?\d+", word) or allows_words
            if word.isascii() and is_plain and not (has_marks and not word.isdigit()):
                literals.append(word)
            else:
                unknown.append(word)
    return literals, unknown


def _phrase(meaning: Meaning, found: re.Match[str], context: Context) -> Phrase:
    parts = matched_parts(found)
    if meaning in ("digits", "span"):
        ends = (parts["low"], parts["high"])
        amount = Amount(*(syntax.number(c) if c.isdigit() else syntax.name(c) for c in ends))
    else:
        amount = amount_in(parts, context)
    return Phrase(meaning, amount, parts.get("literals", ""), parts.get("formula", ""))


def matched_parts(found: re.Match[str]) -> dict[str, str]:
    """A pattern may name a group only once, so `low2` stands for `low`."""
    return {key.rstrip("2"): text for key, text in found.groupdict().items() if text}


def amount_in(parts: dict[str, str], context: Context) -> Amount:
    limits = {}
    for key in ("exact", "low", "high"):
        if key in parts:
            node = context.variables.parse(_balanced(parts[key]))
            # In Japanese, "or more" and "or less" follow the number and its counter.
            side = {"以上": "low", "以下": "high"}.get(parts.get("side", ""), key)
            limits[side] = Translator(context, [node]).expression(node)
    return Amount(**limits)


def _balanced(amount: str) -> str:
    """Without a bracket or a full stop that belongs to the sentence around it."""
    amount = amount.rstrip(".")
    surplus = amount.count("(") - amount.count(")")
    if surplus > 0:
        return amount.removeprefix("(")
    return amount.removesuffix(")") if surplus else amount
