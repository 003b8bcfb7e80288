"""JavaScript: the modules that it requires or imports."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.hooks import Hooks
from judge.language.table import Language

_COMPUTED_PATH = r"""\b(require|import)\s*\((?!\s*['"][^'"]*['"]\s*\))|__dirname|import\.meta"""


class JavaScript(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in re.findall(r"""\b(?:require|from|import)[ \t(]*['"](\.[^'"\n]*)""", text):
            for ending in ("", ".js", ".json", "/index.js"):
                yield os.path.join(os.path.dirname(path), name + ending)

    def may_open_more(self, text: str, language: Language) -> bool:
        return bool(re.search(_COMPUTED_PATH, text))


HOOKS = JavaScript()
