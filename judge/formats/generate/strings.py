"""Strings that break programs: a common letter, runs, and the words that a program mentions."""

from itertools import cycle, islice
from random import Random

from judge.formats.generate.sequences import arranged
from judge.formats.generate.style import Style

_MAX_WORDY_LENGTH = 300  # Longer strings repeat this much.


def with_one_change(rng: Random, text: str, letters: str) -> str:
    characters = list(text)
    a, b = rng.randrange(len(text)), rng.randrange(len(text))
    if rng.random() < 0.3:
        characters[a], characters[b] = characters[b], characters[a]
    else:
        characters[a] = rng.choice(letters)
    return "".join(characters)


def fitting_words(style: Style, alphabet: str) -> list[str]:
    """Some of the hinted words that are spelt with this alphabet."""
    words = [word for word in style.hints.words if set(word) <= set(alphabet)]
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
    letters = alphabet
    if rng.random() < 0.25:  # Make one of them common.
        letters += rng.choice(letters) * len(letters) * 2
    words = fitting_words(style, alphabet)
    made = []
    for length in lengths:
        if words and rng.random() < 0.8:
            made.append(_of_words(rng, words, length, letters))
        else:
            made.append("".join(arranged(style, rng.choices(letters, k=length))))
    return made
