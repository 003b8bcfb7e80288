"""What goes into a run, and the facts that come out. Nothing here knows of verdicts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import BinaryIO, Literal

MIB = 1 << 20
# Why the launcher ended a run, if it did.
Stop = Literal["", "cpu", "wall", "memory", "output", "scratch", "processes", "judge"]

OwnProcess = Literal["never", "if cold", "always"]  # When /proc/self is readable.


@dataclass(frozen=True, eq=False)
class Access:
    """What a confined program may see. Its scratch folder comes on top of this."""

    readable: tuple[str, ...]  # Real paths of files and whole folders.
    listable: tuple[str, ...] = ()  # Folders beneath which names, but not contents, are visible.
    listable_alone: tuple[str, ...] = ()  # The same, but not for the folders inside them.
    own_process: OwnProcess = "never"
    veiled: tuple[str, ...] = ()  # Files and folders of which not even the size may be learnt.
    may_write: bool = True  # Otherwise its scratch folder can only be read.


@dataclass(frozen=True, eq=False)
class Program:
    """Something ready to start. Workers keep one launcher for each Program object."""

    command: tuple[str, ...]
    environment: Mapping[str, str]
    access: Access | None  # None runs it unconfined.
    # Set when the command is `python [flags] script`: the standard modules to import early.
    warm_imports: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    output_bytes: int  # For stdout, and separately for the scratch folder.


@dataclass(frozen=True, eq=False)
class Invocation:
    """One run of a program."""

    program: Program
    limits: Limits
    arguments: tuple[str, ...] = ()
    # Copied into the scratch folder first: name -> an open file, its content, a path, or None for
    # an empty folder.
    files: Mapping[str, BinaryIO | bytes | str | None] = field(default_factory=dict)
    cold: bool = False
    # A warm CPython then prints an exception without carets or hints, which take 50 ms to load.
    plain_traceback: bool = False
    # If set, a run that is out of time gets this signal, and a moment to report, before its end.
    stop_signal: int = 0
    kept_stderr_bytes: int = 1 << 14  # From its start, and as many from its end.
    folder: str = ""  # The working directory, if it is to be one within the scratch folder.


@dataclass(frozen=True)
class Usage:
    exit_code: int  # Negative for a signal.
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    output_bytes: int = 0
    stopped_by: Stop = ""
    ended_at: float = 0.0  # On the monotonic clock, which all launchers share.
    waited_for_core: bool = False  # The wall limit stopped it while other work kept it off a core.
    stderr: str = ""  # Its start and its end.
    stderr_bytes: int = 0
    scratch: str = ""  # The folder stays as the run left it, until the program's next run.
