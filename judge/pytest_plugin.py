"""`pytest --judge PATH`. Unless solutions are named, nothing else of the judge is even imported.

pytest looks at every name of a plugin, which would load a `lazy` import.
"""

from fnmatch import fnmatch
from pathlib import Path

import pytest

_ARGUMENTS = pytest.StashKey[tuple[list[str], list[str]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("judge")
    group.addoption(
        "--judge",
        action="append",
        metavar="PATH",
        help="collect the solutions under PATH as tests, as `judge verify` would judge them",
    )
    group.addoption(
        "--judge-no-sandbox", action="store_true", help="run those solutions unconfined"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Take the solutions out of the arguments, before pytest imports them or their conftest.py."""
    parsed = early_config.known_args_namespace
    roots = parsed.judge or []
    test_names = early_config.getini("python_files")

    def is_test_file(path: Path) -> bool:
        return any(fnmatch(path.name, pattern) for pattern in test_names)

    def is_plainly_ours(argument: str) -> bool:
        """A source in `solutions/`, or an id that names a case where pytest would name a test."""
        name, _, test = argument.partition("::")
        path = Path(name).absolute()
        projects = [folder for folder in path.parents if (folder / "cases").is_dir()]
        if not (path.is_file() and projects):
            return False
        if test and not test.startswith(("test", "Test")) and not is_test_file(path):
            return True
        is_in_solutions = any(path.is_relative_to(project / "solutions") for project in projects)
        return is_in_solutions and not (is_test_file(path) and test.lower()[:4] in ("", "test"))

    named = list(filter(is_plainly_ours, parsed.file_or_dir))
    if roots:
        from judge.pytest_items import names_solutions

        named += [word for word in parsed.file_or_dir if names_solutions(word, roots, is_test_file)]
    if roots or named:
        early_config.stash[_ARGUMENTS] = roots, named
        parsed.file_or_dir = [word for word in parsed.file_or_dir if word not in named]


def pytest_configure(config: pytest.Config) -> None:
    if _ARGUMENTS in config.stash:
        from judge.pytest_items import JudgePlugin

        config.pluginmanager.register(JudgePlugin(config, *config.stash[_ARGUMENTS]))
