"""Rust: its modules and included files."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.language.hooks import Hooks


class Rust(Hooks):
    def imports(self, path: str, text: str, roots: Sequence[str]) -> Iterator[str]:
        for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
            for folder in (os.path.dirname(path), path.removesuffix(".rs")):
                yield from (f"{folder}/{name}.rs", f"{folder}/{name}/mod.rs")
        for name in re.findall(r'(?:\binclude\w*!\s*\(|\bpath\s*=)\s*"([^"]+)"', text):
            yield os.path.join(os.path.dirname(path), name)


HOOKS = Rust()
