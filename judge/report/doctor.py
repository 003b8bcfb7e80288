"""The report of `judge doctor`."""

from collections.abc import Iterator

from judge.report.layout import clip, clip_start, pad, wrap
from judge.report.text import Text, paint
from judge.upkeep.machine import Machine

_VERSION_WIDTH = 24
_HOW_TO_GET = (
    "These need Linux 5.13 or later on x86-64 or arm64, with `landlock` in the kernel's lsm= list. "
    "A container must allow the Landlock and seccomp calls."
)
_ODD_MOUNT = (
    "Landlock does not work on this kind of mount. Move the project to a Linux file system, "
    "such as your home folder in WSL, or pass --no-sandbox if you trust every program."
)
_OLD_KERNEL = "Before Linux 6.12, a solution can still signal your processes that started after it."


def doctor_lines(machine: Machine, width: int) -> Iterator[Text]:
    yield paint("Languages", "strong")
    for language, found in machine.languages.items():
        name = pad(language.name, 11)
        if found:
            version, tool = found
            tool_cell = paint(clip_start(tool, width - _VERSION_WIDTH - 23).plain, "faint")
            version_cell = pad(clip(version, _VERSION_WIDTH), _VERSION_WIDTH + 1)
            yield "  " + pad(paint("ok", "good"), 8) + name + version_cell + tool_cell
        else:
            advice = f"to get {language.tool}: {language.install or 'install it'}"
            yield "  " + pad(paint("missing", "limit"), 8) + name + advice

    kernel = f"Landlock ABI {machine.landlock_abi}" if machine.landlock_abi else "no Landlock"
    kernel += ", seccomp" if machine.has_seccomp else ", no seccomp"
    yield from ("", paint("Protections", "strong") + f", each tried just now ({kernel})")
    for attempt, is_blocked in machine.blocked.items():
        if is_blocked:
            yield "  " + paint("working", "good") + f" blocks {attempt}"
        else:
            yield "  " + paint("OPEN", "bad") + f"    allows {attempt}"
    if not all(machine.blocked.values()):
        yield from wrap(_HOW_TO_GET, width, "  ")
    elif machine.landlock_abi < 6:
        yield from wrap(_OLD_KERNEL, width, "  ")

    if machine.project_checks:
        yield from ("", paint("This project's file system", "strong") + ", tried just now")
        for check, holds in machine.project_checks.items():
            state = paint("working", "good") if holds else paint("FAILS", "bad")
            yield "  " + pad(state, 8) + check
        if machine.landlock_abi and not all(machine.project_checks.values()):
            yield from wrap(_ODD_MOUNT, width, "  ")

    size = f"{machine.cache_bytes >> 20} of at most {machine.cache_limit >> 20} MiB"
    yield from ("", paint("Cache", "strong"), f"  {machine.cache_folder}: {size}")
