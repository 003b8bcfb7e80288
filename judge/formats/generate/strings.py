"""Strings that break programs: few letters, repeats, near copies and telling words."""

from itertools import cycle, islice
from random import Random

from judge.formats.generate.sequences import arranged
from judge.formats.generate.style import Style

_MAX_WORDY_LENGTH = 300  # Longer strings repeat this much.


def _letters(style: Style, alphabet: str) -> str:
    """Often only a few, so that equal characters and equal strings come up."""
    rng = style.rng
    if style.family == "random" or (len(alphabet) <= 4 and rng.random() < 0.7):
        return alphabet
    earlier = [one for one in dict.fromkeys("".join(style.texts)[:50]) if one in alphabet]
    few = rng.choice((2, 2, 3, 3, 4, 6))
    ends = alphabet[0] + alphabet[-1]
    some = "".join(rng.choices(alphabet, k=few))
    options = [alphabet, alphabet, alphabet[:few], alphabet[:few], ends + some[2:], some]
    return rng.choice(options + ["".join(earlier)] * 6 * bool(earlier))


def _edited(rng: Random, text: str, length: int, letters: str) -> str:
    """A string of that length that is much like the text."""
    if rng.random() < 0.2:
        turn = rng.randrange(len(text))
        text = rng.choice((text[::-1], text[turn:] + text[:turn]))
    at = rng.choice((0, min(length, len(text)), rng.randint(0, min(length, len(text)))))
    if len(text) > length:
        text = text[:at] + text[at + len(text) - length :]
    else:
        text = text[:at] + "".join(rng.choices(letters, k=length - len(text))) + text[at:]
    return with_one_change(rng, text, letters) if rng.random() < 0.4 else text


def with_one_change(rng: Random, text: str, letters: str) -> str:
    characters = list(text)
    a, b = rng.randrange(len(text)), rng.randrange(len(text))
    if rng.random() < 0.3:
        characters[a], characters[b] = characters[b], characters[a]
    else:
        characters[a] = rng.choice(letters)
    return "".join(characters)


def fitting_words(style: Style, alphabet: str) -> list[str]:
    """Words to build strings from: hints, or at times a short alphabet itself, such as "ARC"."""
    words = [word for word in style.hints.words if set(word) <= set(alphabet)]
    if len(alphabet) <= 6 and style.rng.random() < 0.15:
        words.append(alphabet)
    return style.rng.sample(words, min(len(words), style.rng.choice((1, 2, 4, 30))))


def _of_words(rng: Random, words: list[str], length: int, letters: str) -> str:
    """Words side by side and inside each other, with some letters doubled, lost or changed."""
    text, noise = "", rng.choice((0, 0.2, 0.5))
    while len(text) < min(length, _MAX_WORDY_LENGTH):
        word = rng.choice(words)
        if rng.random() < noise:
            cut, extra = rng.randrange(len(word)), rng.randint(1, 3)
            stretched = word[0] * extra + word + word[-1] * rng.choice((extra, 1))
            word = rng.choice((word[:cut], word[cut:], word[cut], rng.choice(letters), stretched))
        at = rng.randint(0, len(text)) if rng.random() < noise / 2 else len(text)
        text = text[:at] + word + text[at:]
    text = "".join(islice(cycle(text), length))
    return with_one_change(rng, text, letters) if text and rng.random() < noise else text


def strings(style: Style, alphabet: str, lengths: list[int], is_distinct: bool) -> list[str]:
    rng = style.rng
    if is_distinct:
        return ["".join(rng.sample(alphabet, min(length, len(alphabet)))) for length in lengths]
    letters = _letters(style, alphabet)
    if rng.random() < 0.25:  # Make one of them common.
        letters += rng.choice(letters) * len(letters) * 2
    echoes = 0.7 if style.family == "echoes" else rng.choice((0, 0, 0.3, 0.7))
    words = fitting_words(style, alphabet)
    made: list[str] = []
    for length in lengths:
        earlier = made or style.texts
        if length and earlier and rng.random() < echoes:
            text = _edited(rng, rng.choice(earlier) or letters, length, letters)
        elif words and rng.random() < 0.8:
            text = _of_words(rng, words, length, letters)
        else:
            text = "".join(arranged(style, rng.choices(letters, k=length)))
        made.append(text)
    return made
