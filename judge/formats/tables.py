"""Cutting many lines like `u v`, or like `"1" x | "2" l r`, into words at once."""

from itertools import compress

from judge.formats.model import Item, Line

Words = dict[str, list[str]]


def is_tabular(line: Line) -> bool:
    """It has no array, and no fixed word but those that tell its alternatives apart."""
    allowed = line.word_place if len(line.alternatives) > 1 else None
    return not any(
        item.length or (item.word and place != allowed)
        for items in line.alternatives
        for place, item in enumerate(items)
    )


def plain_words(items: tuple[Item, ...], lines: list[str]) -> Words | None:
    """The words of each name. None if some line does not fit."""
    words, stride = " \n ".join(lines).split(" "), len(items) + 1
    line_ends = words[stride - 1 :: stride]
    if len(words) + 1 != stride * len(lines) or line_ends.count("\n") < len(line_ends):
        return None
    return {item.name: words[place::stride] for place, item in enumerate(items)}


def chosen_words(line: Line, lines: list[str]) -> tuple[list[int], Words] | None:
    """Which alternative each line takes, and the words of each name."""
    place = line.word_place
    number_of = {items[place].word: number for number, items in enumerate(line.alternatives)}
    try:
        taken = [number_of[text.split(" ", place + 1)[place]] for text in lines]
    except LookupError:
        return None
    by_alternative = []
    for number, items in enumerate(line.alternatives):
        own = list(compress(lines, map(number.__eq__, taken)))
        words = plain_words(items, own) if own else {}
        if words is None:
            return None
        by_alternative.append(words)
    names = {name for words in by_alternative for name in words if name}
    return taken, {name: _in_order(name, by_alternative, taken) for name in names}


def _in_order(name: str, by_alternative: list[Words], taken: list[int]) -> list[str]:
    having = {number: one[name] for number, one in enumerate(by_alternative) if name in one}
    if len(having) == 1:
        return having.popitem()[1]
    rest = {number: iter(words) for number, words in having.items()}
    return [next(rest[number]) for number in taken if number in rest]
