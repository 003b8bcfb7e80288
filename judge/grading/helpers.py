"""Calling helpers, and telling their failures from their answers."""

import os
import re
import signal
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import BinaryIO

from judge.errors import JudgeError, shown
from judge.grading.classify import classify, limits_for
from judge.grading.confinement_hints import denial_hint
from judge.grading.named_files import run_with_files
from judge.language.prepare import Prepared
from judge.problem.model import Case, Settings
from judge.process.program import Invocation, Usage
from judge.process.streams import anonymous_file, as_text
from judge.process.worker import Worker
from judge.results.verdict import Verdict

_ACCEPTS = {"testlib": 0, "icpc": 42}
_REJECTS = {"testlib": 1, "icpc": 43}
_CANNOT_EXECUTE = (126, 127)  # As a shell reports it.
# Uncaught errors that speak of the program, and not of its input.
_OWN_FAULTS = (
    r"^(ModuleNotFound|Import|Name|Reference|Range|Syntax|Type|Memory|NotImplemented)Error\b"
    r"|^Error: (Cannot find module|Could not find or load|Main method|ENOENT|EACCES)"
    r"|^Exception in thread .* java\.\w+\.(NullPointer|Arithmetic|FileNotFound|NegativeArraySize"
    r"|\w*IndexOutOfBounds|ClassCast|ConcurrentModification|(?!Assert)\w+Error)"
    r"|^(free|malloc|double free|munmap_chunk|\*\*\* stack smashing)"
    r"|std::(bad_alloc|bad_array_new_length|length_error)|what\(\): +\w+::(at|_M_range_check)"
    r"|^panic: runtime error|^fatal error: "
    r"|index out of bounds: the len|^attempt to .*(overflow|zero)|out of range for slice"
)
# The Python exceptions with which reading an input fails. Any other must be raised on purpose.
_FAILED_READING = (
    r"AssertionError|EOFError|StopIteration|UnicodeDecodeError|ValueError: .*"
    r"(invalid literal|could not convert|values to unpack|unpacking|Exceeds the limit)"
)
MAX_MESSAGE_BYTES = 1000
_HELPER_MEMORY_MIB, _HELPER_OUTPUT_MIB = 2048, 1024
USUAL_FIX = "Correct it."


class HelperFailure(JudgeError):
    """What happened and what to do about it, then the end of the helper's stderr."""

    def __init__(self, headline: str, fix: str, stderr: str) -> None:
        super().__init__(f"{headline}. {fix}\n{stderr}".rstrip())
        self.headline, self.fix, self.stderr = headline, fix, stderr


class PastLimit(JudgeError):
    """A reference or a generator needed too much time or memory."""


def helper_settings(settings: Settings) -> Settings:
    return Settings(
        time_limit=settings.helper_time_limit,
        memory_limit=max(_HELPER_MEMORY_MIB, settings.memory_limit, settings.helper_memory_limit),
        output_limit=max(_HELPER_OUTPUT_MIB, settings.output_limit),
    )


def helper_call(
    helper: Prepared,
    settings: Settings,
    arguments: tuple[str, ...] = (),
    files: Mapping[str, BinaryIO | bytes | str | None] | None = None,
) -> Invocation:
    staged = {**own_files(helper, settings), **(files or {})}
    return Invocation(helper.program, limits_for(helper_settings(settings)), arguments, staged)


def own_files(program: Prepared, settings: Settings) -> Mapping[str, str]:
    """Under the ICPC protocol, a program that is a folder runs among copies of its files."""
    return _files_of_program(program) if settings.protocol == "icpc" else {}


@lru_cache(maxsize=64)
def _files_of_program(program: Prepared) -> dict[str, str]:
    return files_in(program.source.place)


def accepts(usage: Usage, settings: Settings) -> bool:
    return usage.exit_code == _ACCEPTS[settings.protocol]


def failure(
    role: str, helper: Prepared, cause: str, usage: Usage, fix: str = USUAL_FIX
) -> JudgeError:
    hint = denial_hint(usage.stderr, helper.source, helper.policy)
    said = "\n".join(usage.stderr.strip().splitlines()[-8:])[-MAX_MESSAGE_BYTES:]
    headline = f"the {role} {shown(helper.source.place)} failed: {cause}"
    return HelperFailure(headline, hint or fix, said)


def require_finished(role: str, helper: Prepared, usage: Usage, settings: Settings) -> None:
    """Raise if the helper met a limit, died of a signal, or let an exception escape."""
    facts = replace(usage, exit_code=min(usage.exit_code, 0))
    verdict, cause = classify(facts, helper_settings(settings))
    if verdict != Verdict.AC:
        raise failure(role, helper, cause, usage)
    uncaught = helper.source.language.uncaught
    # An uncaught exception exits with 1, which would read as "wrong answer".
    if usage.exit_code == 1 and uncaught and re.search(uncaught, usage.stderr, re.M):
        code = _REJECTS[settings.protocol]
        fix = f"To reject an output, print the reason to stderr and exit with {code}."
        raise failure(role, helper, "an uncaught exception", usage, fix)


def objection(
    worker: Worker, validator: Prepared, settings: Settings, case: Case, stdin: BinaryIO
) -> str | None:
    """Why a validator rejects an input, or None if it is valid."""
    name = os.path.basename(validator.source.place)
    by_name = dict(case.rules.validator_arguments)
    keys = (name, os.path.splitext(name)[0], "")
    own_arguments = next((by_name[key] for key in keys if key in by_name), ())
    arguments = (*own_arguments, *case.rules.arguments)
    with anonymous_file() as stdout:
        call = helper_call(validator, settings, arguments, case_files(case))
        usage = worker.run(replace(call, plain_traceback=True), stdin, stdout)
        stdout.seek(0)
        said = (usage.stderr or as_text(stdout.read(MAX_MESSAGE_BYTES))).strip()
    _require_no_crash(validator, usage, settings)
    if accepts(usage, settings):
        return None
    reason = said.rpartition("\n")[2][:200] or f"exit code {usage.exit_code}"
    return f"{shown(validator.source.place)} rejects this input: {reason}"


def _require_no_crash(validator: Prepared, usage: Usage, settings: Settings) -> None:
    """Many validators reject by failing an assertion or a conversion. That is no crash."""
    is_failed_assertion = usage.exit_code == -signal.SIGABRT and not usage.stopped_by
    if usage.stopped_by or (usage.exit_code < 0 and not is_failed_assertion):
        require_finished("validator", validator, usage, settings)
    if accepts(usage, settings):
        return
    is_own_fault = re.search(_OWN_FAULTS, usage.stderr, re.M) or _is_python_accident(usage.stderr)
    if usage.exit_code in _CANNOT_EXECUTE or is_own_fault:
        fix = "Correct it. To reject an input, fail an assertion or exit with a message."
        raise failure("validator", validator, "it crashed", usage, fix)


def _is_python_accident(stderr: str) -> bool:
    """Whether it ends in a traceback that neither a `raise` nor a failure to read has caused."""
    _, is_traceback, last_frame = stderr.rpartition('\n  File "')
    if not is_traceback:
        return False
    code = "".join(last_frame.splitlines()[1:2])
    return not (re.search(r"\braise\b", code) or re.search(_FAILED_READING, last_frame))


def produce(
    worker: Worker,
    role: str,
    helper: Prepared,
    settings: Settings,
    stdin: BinaryIO | None = None,
    arguments: tuple[str, ...] = (),
    files: Mapping[str, str] | None = None,
) -> BinaryIO:
    """What a reference or generator prints. Raises unless it ends well."""
    output = anonymous_file()

    def run(call: Invocation) -> Usage:
        if stdin is None:
            return worker.run(call, None, output)
        return run_with_files(worker, call, settings, stdin, output, is_trusted=True)

    try:
        call = helper_call(helper, settings, arguments, files)
        usage = run(call)
        if usage.waited_for_core:  # Its slowness was the machine's.
            output.seek(0)
            output.truncate()
            usage = run(call)
        verdict, cause = classify(usage, helper_settings(settings))
        if verdict in (Verdict.TLE, Verdict.MLE):
            raise PastLimit(str(failure(role, helper, cause, usage)))
        if verdict != Verdict.AC:
            raise failure(role, helper, cause, usage)
    except BaseException:
        output.close()
        raise
    output.seek(0)
    return output


def case_files(case: Case) -> dict[str, str]:
    """What a case puts in the working directory."""
    return files_in(case.rules.files) if case.rules.files else {}


def files_in(folder: str) -> dict[str, str]:
    """Their paths, by their names within it."""
    paths = [f"{inner}/{name}" for inner, _, names in os.walk(folder) for name in names]
    return {os.path.relpath(path, folder): path for path in paths if os.path.isfile(path)}
