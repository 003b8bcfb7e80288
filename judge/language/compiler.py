"""A source that is about to be built, and how to start its compiler, confined."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judge.language.build import Build, find_build, make_build
from judge.language.cache import stamp
from judge.language.commands import BuildOptions
from judge.language.environment import (
    base_environment,
    include_folders,
    library_folders,
    search_variables,
)
from judge.language.source import Closure, Source
from judge.language.toolchain import Toolchain
from judge.process.confinement import guard
from judge.process.program import Invocation, Limits, Program
from judge.process.worker import Worker

_building_shared = threading.Lock()


@dataclass(frozen=True, eq=False)
class Groundwork:
    """What a build gets from earlier work, such as a precompiled header."""

    flags: Sequence[str] = ()  # They go before the others.
    readable: Sequence[str] = ()
    libraries: Sequence[str] = ()  # Folders that it may read, less any secrets in them.
    listable: Sequence[str] = ()
    # Files that it must take to be absent, because being denied them would make it fail.
    hidden: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, bytes | str] = field(default_factory=dict)  # For its scratch folder.
    dependencies: tuple[str, ...] = ()  # Those that the compiler will therefore not report.
    folder: str = ""  # Where in the scratch folder it starts, and leaves its products.


@dataclass(frozen=True, eq=False)
class Compiler:
    worker: Worker
    source: Source
    closure: Closure
    options: BuildOptions
    toolchain: Toolchain
    flags: Sequence[str]

    @property
    def identity(self) -> object:
        tool = self.toolchain.tool
        return tool, stamp(tool), self.flags, search_variables(), self.source.language.environment

    def call(
        self, command: Sequence[str], given: Groundwork, limits: Limits | None = None
    ) -> Invocation:
        """Beyond the toolchain and its libraries, the command may read only what it is `given`."""
        policy = self.options.policy
        linked = [flag[2:] for flag in self.flags if flag.startswith("-L/")]
        libraries = [*include_folders(self.flags), *library_folders(), *linked, *given.libraries]
        access = policy.access(
            self.toolchain.readable,
            libraries,
            given.readable,
            given.listable,
            reader=self.source.place,
        )
        if access and given.hidden and guard() == "listener":
            access = replace(access, veiled=(*access.veiled, *given.hidden))
        environment = base_environment(
            self.source.language, self.toolchain, confined=policy.enforced, debug=False
        )
        environment.update(given.environment)
        program = Program(tuple(command), environment, access)
        return Invocation(
            program, limits or self.options.limits, files=given.files, folder=given.folder
        )

    def shared_build(
        self,
        what: str,
        identity: object,
        call: Invocation,
        *,
        products: tuple[str, ...] = (),
        lookups_for: Callable[[Sequence[str]], Iterable[str]] = lambda dependencies: (),
    ) -> Build:
        """A build that many sources use, and none can change.

        `identity` must cover all that the call is given: that is what keeps one submission from
        deciding what goes into another's build.
        """
        identity = (self.identity, identity, self.options.policy.enforced)
        with _building_shared:
            found = find_build(identity, ())
            if found:
                return found
            self.options.on_build(what)
            return make_build(self.worker, call, identity, (), lookups_for, products=products)
