"""Whether a helper asks for its test's testset and group.

Polygon gives them as two options. A checker or an interactor gets those only if it asks, because
many count their arguments: so does testlib.h before 0.9.38 in a checker, and every version of it
in an interactor.
"""

import re
from collections.abc import Iterable

from judge.language.source import read_source

_OPTIONS = r"--(group|testset)\b"
_LIBRARY_CALLS = r"\b((checker|validator)\s*\.\s*(group|testset)|getGroup|getTestset)\s*\(\s*\)"
_DEFINES_TESTLIB = r"\bregisterTestlibCmd\s*\(\s*int\b"


def asks_for_group(role: str, files: Iterable[str]) -> bool:
    """`files` are the helper's sources, with all that they include."""
    own, library = "", ""
    for text in map(read_source, files):
        if re.search(_DEFINES_TESTLIB, text):
            library += text
        else:
            own += text
    if role == "interactor":
        return bool(re.search(_OPTIONS, own)) and "registerInteraction" not in own
    if role == "checker" and library and not _checker_takes_options(library):
        return False
    return bool(re.search(f"{_OPTIONS}|{_LIBRARY_CALLS}", own))


def _checker_takes_options(library: str) -> bool:
    is_for_validators_only = "validator.setGroup" in library and "checker.setGroup" not in library
    return "--group" in library and not is_for_validators_only
