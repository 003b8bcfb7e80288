"""JavaScript: the modules that it requires or imports."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.hooks import Hooks


class JavaScript(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in re.findall(r"""\b(?:require|from|import)[ \t(]*['"](\.[^'"\n]*)""", text):
            for ending in ("", ".js", "/index.js"):
                yield os.path.join(os.path.dirname(path), name + ending)


HOOKS = JavaScript()
