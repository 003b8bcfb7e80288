"""What works on this machine, and how to get the rest."""

from collections.abc import Iterator, Sequence

from judge.errors import JudgeError
from judge.language import cache
from judge.language.table import Language
from judge.language.toolchain import toolchain_for, version_of
from judge.process.confinement import has_seccomp, landlock_abi
from judge.process.selftest import try_protections
from judge.process.worker import Worker
from judge.report.text import clip, paint, visible, wrap


def doctor_lines(languages: Sequence[Language], worker: Worker, width: int) -> Iterator[str]:
    yield paint("Languages", "strong")
    for language in languages:
        if not language.tool:
            continue
        try:
            state, text = "ok", f"{version_of(language)}, {toolchain_for(language).tool}"
        except (JudgeError, OSError):
            state, text = "missing", f"to get {language.tool}: {language.install or 'install it'}"
        mark = paint(f"{state:8}", "good" if state == "ok" else "limit")
        yield f"  {mark}{visible(language.name):12}{clip(visible(text), width - 22)}"

    abi = landlock_abi()
    kernel = f"Landlock ABI {abi}" if abi else "no Landlock"
    kernel += ", seccomp" if has_seccomp() else ", no seccomp"
    yield from ("", paint("Protections", "strong") + f", each tried just now ({kernel})")
    blocked = try_protections(worker)
    for name, works in blocked.items():
        yield f"  {paint('working', 'good') if works else paint('OPEN   ', 'bad')} no {name}"
    if not all(blocked.values()):
        yield from wrap(
            "These need Linux 5.13 or later on x86-64 or arm64, with `landlock` in the kernel's "
            "lsm= list. A container must allow the Landlock and seccomp calls.",
            width,
            "  ",
        )
    elif abi < 6:
        yield from wrap(
            "Before Linux 6.12, a solution can still signal your processes that started after it.",
            width,
            "  ",
        )

    size = f"{cache.used_bytes() >> 20} of at most {cache.max_bytes() >> 20} MiB"
    yield from ("", paint("Cache", "strong"), f"  {visible(cache.cache_folder())}: {size}")
