"""The list of commands. A command's module is imported only when it is used."""

from importlib import import_module

import click

from judge.errors import did_you_mean

# name: its module, and its line in `judge --help`
_COMMANDS = {
    "run": ("judging", "Judge solutions, case by case."),
    "verify": ("judging", "Hold every solution to the verdict that its folder names."),
    "stress": ("stressing", "Find the smallest input that breaks a solution."),
    "shrink": ("stressing", "Shrink an input that a solution fails."),
    "new": ("collecting", "Make a problem and a starter solution."),
    "add": ("adding", "Add a case."),
    "import": ("collecting", "Copy cases from a folder or zip."),
    "listen": ("collecting", "Receive problems from the Competitive Companion extension."),
    "check": ("inspecting", "Report every fault in the cases."),
    "show": ("inspecting", "List a problem's cases, or draw one."),
    "report": ("judging", "Merge saved results and render them again."),
    "doctor": ("inspecting", "Say which languages and protections work here."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            module = import_module(f"judge.cli.{_COMMANDS[cmd_name][0]}")
            command: click.Command = getattr(module, f"{cmd_name}_command")
            command.short_help = _COMMANDS[cmd_name][1]
            return command
        if ctx.resilient_parsing:
            return None
        advice = " To judge a file, use `judge run`." if "." in cmd_name else ""
        ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, _COMMANDS) or advice}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="judge-harness", prog_name="judge")
def judge() -> None:
    """A fast, safe local judge for competitive programming.

    \b
    Example:
      judge run solutions/bfs.py
    """
