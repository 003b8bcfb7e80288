"""JavaScript: the modules that it requires or imports."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.hooks import Hooks
from judge.language.table import Language

_COMPUTED_PATH = r"""\b(require|import)\s*\((?!\s*['"][^'"]*['"]\s*\))|__dirname|import\.meta"""
_EXPORTS = r"(?m)\bmodule\.exports\b|^exports?\b"
_CALL_AT_THE_MARGIN = r"(?m)^[\w.]+\(|\brequire\.main\b"


class JavaScript(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in re.findall(r"""\b(?:require|from|import)[ \t(]*['"](\.[^'"\n]*)""", text):
            for ending in ("", ".js", ".json", "/index.js"):
                yield os.path.join(os.path.dirname(path), name + ending)

    def is_program(self, text: str, language: Language) -> bool:
        return not re.search(_EXPORTS, text) or bool(re.search(_CALL_AT_THE_MARGIN, text))

    def may_open_more(self, text: str, language: Language) -> bool:
        return bool(re.search(_COMPUTED_PATH, text))


HOOKS = JavaScript()
