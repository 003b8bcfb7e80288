"""Finding the project's files that a source imports or includes, so that it may read them.

The search is textual and generous. That is safe, because a hostile source could name any file
anyway: `_may_read` alone decides what is granted.
"""

import os
from collections.abc import Sequence

from judge.errors import shown
from judge.language.build import CompileError
from judge.language.hooks import hooks_for
from judge.language.source import Closure, Source, read_source
from judge.process.policy import Policy, lineage


def closure_of(source: Source, policy: Policy) -> Closure:
    hooks = hooks_for(source.language)
    roots = [os.path.dirname(source.main), *hooks.search_path(source, policy)]
    files = list(map(os.path.realpath, source.files))
    for named, real in zip(source.files, files, strict=True):
        is_link = named != real or os.stat(real).st_nlink > 1
        if is_link and not _may_read(real, source, policy, [os.path.dirname(named)]):
            raise CompileError(
                f"error: {shown(named)} is a link to a file that confinement keeps from it. "
                "Replace the link with the source itself."
            )
    seen, refused = set(files), list[str]()
    unscanned = list(files) if source.language.hooks else []
    while unscanned:
        path = unscanned.pop()
        for candidate in filter(os.path.isfile, hooks.imports(path, read_source(path), roots)):
            real = os.path.realpath(candidate)
            if real in seen:
                continue
            seen.add(real)
            if _may_read(real, source, policy, roots):
                files.append(real)
                unscanned.append(real)
            else:
                refused.append(real)
    return Closure(tuple(files), tuple(refused))


def _may_read(path: str, source: Source, policy: Policy, roots: Sequence[str]) -> bool:
    if not policy.enforced:
        return True
    if policy.is_secret(path, reader=source.place) or policy.is_hard_link_to_secret(
        path, source.place
    ):
        return False
    if not set(lineage(path)).isdisjoint(policy.allowed):
        return True
    inside = [
        path.removeprefix(root)
        for root in (policy.reach or policy.project, *map(os.path.realpath, roots))
        if path.startswith(root + "/")
    ]
    if not any("/." not in rest for rest in inside):
        return False
    return hooks_for(source.language).is_source(path, source.language)
