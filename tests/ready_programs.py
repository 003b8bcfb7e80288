"""Preparing and running one program directly, with no command around it."""

from judge.process.program import MIB, Invocation, Limits
from judge.process.streams import anonymous_file, chunks


def output(ready, name, **options):
    call = Invocation(ready(name, **options).program, Limits(5, 10, 256 * MIB, MIB))
    with anonymous_file() as stdout:
        usage = ready.worker.run(call, stdout=stdout)
        return b"".join(chunks(stdout)).decode().strip() + usage.stderr
