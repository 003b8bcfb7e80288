"""Constraints that describe their subject in words: `S is a string of length N`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from string import ascii_letters

from judge.describe.constraints import phrases
from judge.describe.constraints.translation import Context, Translator
from judge.describe.drawn.formulas import Unreadable


@dataclass
class Description:
    """The phrases of one sentence. Amounts are already in the grammar of formats."""

    found: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    characters: str = ""
    literals: list[str] = field(default_factory=list)
    says_string: bool = False
    says_made_of: bool = False
    says_choice: bool = False
    says_contains: bool = False
    says_each: bool = False
    is_complete: bool = True

    def has(self, meaning: str) -> bool:
        return any(found == meaning for found, _ in self.found)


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
                description.found.append((meaning, _parts(meaning, found, context)))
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


def _parts(meaning: str, found: re.Match[str], context: Context) -> dict[str, str]:
    parts = {key.rstrip("2"): text for key, text in found.groupdict().items() if text}
    if meaning in ("digits", "span"):
        return parts
    if "side" in parts:
        amount = parts.pop("exact", "") or parts.pop("low", "") or parts.pop("high")
        parts["low" if parts["side"] == "以上" else "high"] = amount
    for key in parts.keys() & {"low", "high", "exact"}:
        node = context.variables.parse(_balanced(parts[key]))
        parts[key] = Translator(context, [node]).expression(node)
    return parts


def _balanced(amount: str) -> str:
    """Without a bracket or a full stop that belongs to the sentence around it."""
    amount = amount.rstrip(".")
    surplus = amount.count("(") - amount.count(")")
    if surplus > 0:
        return amount.removeprefix("(")
    return amount.removesuffix(")") if surplus else amount


def bounded(subject: str, parts: dict[str, str], sign: str = "<=") -> str:
    if "exact" in parts:
        return f"{subject} == {parts['exact']}"
    return f" {sign} ".join(filter(None, (parts.get("low"), subject, parts.get("high"))))
