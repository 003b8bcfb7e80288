"""Patterns for what a statement may say in many ways."""

import re

JAPANESE = "[\u3001-\u9fff]"


def any_of(*wordings: str) -> re.Pattern[str]:
    """It ignores letter case, except within `(?-i:...)`."""
    return re.compile("|".join(wordings), re.IGNORECASE)


def is_japanese(text: str) -> bool:
    return re.search(JAPANESE, text) is not None
