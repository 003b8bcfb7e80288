"""The one function that turns the facts of a run into a verdict."""

lazy from signal import Signals

from judge.problem.model import Settings
from judge.process.program import MIB, Limits, Usage
from judge.results.verdict import PRECEDENCE, TIME_MARGIN, Verdict

_SIGNAL_MEANINGS = {
    "SIGSEGV": "a bad index or pointer, or a stack overflow",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGFPE": "an integer division by zero",
    "SIGILL": "undefined behaviour, such as a missing return",
    "SIGKILL": "killed, perhaps because the machine ran out of memory",
}


def limits_for(settings: Settings) -> Limits:
    """Where a run is stopped: late enough to tell a near miss from a clear one."""
    return Limits(
        cpu_seconds=settings.time_limit * (1 + TIME_MARGIN),
        wall_seconds=2 * settings.time_limit + 1,
        memory_bytes=settings.memory_limit * MIB,
        output_bytes=settings.output_limit * MIB,
    )


def signal_name(usage: Usage) -> str:
    """The signal that ended the run, unless the judge sent it."""
    if usage.exit_code >= 0 or usage.stopped_by:
        return ""
    names = {number.value: number.name for number in Signals}
    return names.get(-usage.exit_code, f"signal {-usage.exit_code}")


def classify(
    usage: Usage, settings: Settings, *, heap_full: bool = False, wrong: str | None = None
) -> tuple[Verdict, str]:
    """The verdict and its reason. `wrong` says why the output was rejected, if it was."""
    signal = signal_name(usage)
    found = {} if wrong is None else {Verdict.WA: wrong}
    if usage.stopped_by == "processes":
        found[Verdict.RE] = "started too many processes or threads"
    elif signal:
        found[Verdict.RE] = ": ".join(filter(None, (signal, _SIGNAL_MEANINGS.get(signal))))
    elif usage.exit_code:
        found[Verdict.RE] = f"exit code {usage.exit_code}"
    printed_bytes = usage.output_bytes + (usage.stderr_bytes if settings.counts_stderr else 0)
    if usage.output_bytes <= settings.output_limit * MIB < printed_bytes:
        found[Verdict.OLE] = f"printed more than {settings.output_limit} MiB, counting stderr"
    elif printed_bytes > settings.output_limit * MIB:
        found[Verdict.OLE] = f"printed more than {settings.output_limit} MiB"
    elif usage.stopped_by == "scratch" or signal == "SIGXFSZ":
        found[Verdict.OLE] = f"wrote more than {settings.output_limit} MiB, or too many files"
    if usage.memory_bytes > settings.memory_limit * MIB or (heap_full and usage.exit_code):
        found[Verdict.MLE] = f"needed more than {settings.memory_limit} MiB"
    if usage.cpu_seconds > settings.time_limit:
        found[Verdict.TLE] = f"needed more than {settings.time_limit:g} s of CPU time"
    elif usage.stopped_by == "wall":
        found[Verdict.TLE] = f"still sleeping or waiting after {usage.wall_seconds:.1f} s"
    return next(((kind, found[kind]) for kind in PRECEDENCE if kind in found), (Verdict.AC, ""))
