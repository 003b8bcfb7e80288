"""The report of `judge doctor`."""

from collections.abc import Iterator

from judge.report.text import clip, clip_start, paint, visible, wrap
from judge.upkeep.machine import Machine

_VERSION_WIDTH = 24
_HOW_TO_GET = (
    "These need Linux 5.13 or later on x86-64 or arm64, with `landlock` in the kernel's lsm= list. "
    "A container must allow the Landlock and seccomp calls."
)
_OLD_KERNEL = "Before Linux 6.12, a solution can still signal your processes that started after it."


def doctor_lines(machine: Machine, width: int) -> Iterator[str]:
    yield paint("Languages", "strong")
    for language, found in machine.languages.items():
        name = f"{visible(language.name):11}"
        if found:
            version, tool = map(visible, found)
            tool = paint(clip_start(tool, width - _VERSION_WIDTH - 23), "faint")
            version = clip(version, _VERSION_WIDTH).ljust(_VERSION_WIDTH)
            yield f"  {paint('ok', 'good')}      {name}{version} {tool}"
        else:
            advice = visible(f"to get {language.tool}: {language.install or 'install it'}")
            yield f"  {paint('missing', 'limit')} {name}{advice}"

    kernel = f"Landlock ABI {machine.landlock_abi}" if machine.landlock_abi else "no Landlock"
    kernel += ", seccomp" if machine.has_seccomp else ", no seccomp"
    yield from ("", paint("Protections", "strong") + f", each tried just now ({kernel})")
    for name, works in machine.blocked.items():
        state = (
            f"{paint('working', 'good')} blocks" if works else f"{paint('OPEN', 'bad')}    allows"
        )
        yield f"  {state} {name}"
    if not all(machine.blocked.values()):
        yield from wrap(_HOW_TO_GET, width, "  ")
    elif machine.landlock_abi < 6:
        yield from wrap(_OLD_KERNEL, width, "  ")

    size = f"{machine.cache_bytes >> 20} of at most {machine.cache_limit >> 20} MiB"
    yield from ("", paint("Cache", "strong"), f"  {visible(machine.cache_folder)}: {size}")
