"""`pytest --judge PATH`. Without the flag, nothing else of the judge is even imported."""

import pytest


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


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("judge"):
        from judge.pytest_items import JudgePlugin

        config.pluginmanager.register(JudgePlugin(config))
