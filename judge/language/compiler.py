"""A source that is about to be built, and how to start its compiler, confined."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from judge.language.build import Build, find_build, make_build
from judge.language.cache import stamp
from judge.language.commands import BuildOptions
from judge.language.environment import (
    base_environment,
    include_folders,
    library_folders,
    search_variables,
)
from judge.language.source import Source
from judge.language.toolchain import Toolchain
from judge.process.program import Invocation, Program
from judge.process.worker import Worker

_building_shared = threading.Lock()


@dataclass(frozen=True, eq=False)
class Groundwork:
    """What a build gets from earlier work, such as a precompiled header."""

    flags: Sequence[str] = ()
    readable: Sequence[str] = ()
    files: Mapping[str, bytes | str] = field(default_factory=dict)  # For its scratch folder.
    dependencies: tuple[str, ...] = ()  # Those that the compiler will therefore not report.


@dataclass(frozen=True, eq=False)
class Compiler:
    worker: Worker
    source: Source
    files: tuple[str, ...]  # The source's own, and those that it was seen to import.
    options: BuildOptions
    toolchain: Toolchain
    flags: Sequence[str]

    @property
    def identity(self) -> object:
        return self.toolchain.tool, stamp(self.toolchain.tool), self.flags, search_variables()

    def program(self, command: Sequence[str], readable: Sequence[str]) -> Program:
        policy = self.options.policy
        linked = [flag[2:] for flag in self.flags if flag.startswith("-L/")]
        libraries = [*include_folders(self.flags), *library_folders(), *linked]
        environment = base_environment(self.toolchain, confined=policy.enforced, debug=False)
        access = policy.access(
            self.toolchain.readable, libraries, readable, reader=self.source.place
        )
        return Program(tuple(command), environment, access)

    def shared_build(self, what: str, identity: object, call: Callable[[], Invocation]) -> Build:
        """A build that many sources use. It must not be able to read any of them."""
        identity = (self.identity, identity)
        with _building_shared:
            found = find_build(identity, ())
            if found:
                return found
            self.options.on_build(what)
            return make_build(self.worker, call(), identity, ())
