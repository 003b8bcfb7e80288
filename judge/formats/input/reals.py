"""A real number of an input. It is exact, and is written back as it was read."""

from fractions import Fraction


class Real(Fraction):
    __slots__ = ("_text",)
    _text: str

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__


def read_real(text: str) -> Real:
    whole, _, decimals = text.partition(".")
    real = Real(int(whole + decimals), 10 ** len(decimals))
    real._text = text
    return real


def scaled_real(units: int, decimals: int) -> Real:
    """`units` times 10 to the minus `decimals`, with all its decimals written."""
    digits = str(abs(units)).zfill(decimals + 1)
    if decimals:
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
    return read_real("-" * (units < 0) + digits)
