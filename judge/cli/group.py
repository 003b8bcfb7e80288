"""The list of commands. A command's module is imported only when it is used."""

from importlib import import_module
from keyword import iskeyword

import click

from judge.errors import did_you_mean

# By use, each command with its line in `judge --help`.
SECTIONS = {
    "Run a solution": {
        "run": "Judge solutions, case by case.",
        "stress": "Find the smallest input that breaks a solution.",
        "shrink": "Shrink an input that a solution fails.",
    },
    "Keep problems and cases": {
        "new": "Make a problem and a starter solution.",
        "listen": "Receive problems from the Competitive Companion extension.",
        "describe": "Write a problem's input format from its statement or cases.",
        "add": "Add a case.",
        "import": "Copy cases from a folder or zip.",
        "generate": "Add cases that catch wrong solutions.",
        "strength": "Find what the cases miss.",
        "check": "Report every fault in the cases.",
        "show": "List a problem's cases, or draw one.",
    },
    "Check submissions": {
        "verify": "Hold every solution to the verdict that its folder names.",
        "report": "Merge saved results and render them again.",
    },
    "Set up": {"doctor": "Say which languages and protections work here."},
}
COMMANDS = {name: line for section in SECTIONS.values() for name, line in section.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
            command: click.Command = import_module(f"judge.cli.commands.{module}").command
            command.short_help = COMMANDS[cmd_name]
            return command
        if ctx.resilient_parsing:
            return None
        advice = " To judge a file, use `judge run`." if "." in cmd_name else ""
        ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS) or advice}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), line) for name, line in commands.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="judge-harness", prog_name="judge")
def judge() -> None:
    """A fast, safe local judge for competitive programming.

    \b
    Example:
      judge run solutions/bfs.py
    """
