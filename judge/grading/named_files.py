"""Running a program whose problem has it read and write named files, as USACO's older ones do."""

import os
from dataclasses import replace
from typing import BinaryIO

from judge.problem.model import Settings
from judge.process.program import Invocation, Usage
from judge.process.streams import anonymous_file, chunks
from judge.process.worker import Worker


def run_with_files(
    worker: Worker,
    call: Invocation,
    settings: Settings,
    stdin: BinaryIO,
    output: BinaryIO,
    *,
    is_trusted: bool = False,
) -> Usage:
    """`output` receives what it wrote. Only a trusted program may use the streams regardless."""
    if settings.input_file:
        call = replace(call, files={**call.files, settings.input_file: stdin})
    given = stdin if is_trusted or not settings.input_file else None
    if not settings.output_file:
        return worker.run(call, given, output)
    with anonymous_file() as printed:
        usage = worker.run(call, given, printed)
        path = os.path.join(usage.scratch, settings.output_file)
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as written:
                output.writelines(chunks(written))
        elif is_trusted:
            output.writelines(chunks(printed))
    return usage
