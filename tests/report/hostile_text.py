"""Text that would act on a page, a terminal or a CI log, if it were not kept as text."""

NASTY = "<script>alert(1)</script>]]>\0\x1b[2J[bold]\n::error::forged\n##[error]forged\n```"
NASTY_NAME = "<b>\x1b[2J\n::error::x ##[error]|`"
NASTY_PROJECT = {
    f"cases/sum/{NASTY_NAME}.in": NASTY,
    f"cases/sum/{NASTY_NAME}.out": "3",
    f"solutions/sum_{NASTY_NAME}.py": f"import sys\nprint(x := {NASTY!r})\nsys.stderr.write(x)",
}
