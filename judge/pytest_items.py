"""Solutions and cases as pytest tests."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from judge.errors import JudgeError, describe_error
from judge.grading.expectation import AC
from judge.grading.options import Options
from judge.grading.runs import Plan, Planner, built
from judge.grading.schedule import Entry, judge_entries
from judge.grading.session import Session
from judge.report.failure import explain_surprise
from judge.report.screen import defused
from judge.report.text import plain, visible, visible_lines

_WIDTH, _HEIGHT = 100, 40


class JudgePlugin:
    def __init__(self, config: pytest.Config) -> None:
        options = Options(
            verifying=True,
            no_sandbox=config.getoption("judge_no_sandbox"),
            digests=False,
            # Under pytest-xdist the processes are the parallelism.
            jobs=1 if hasattr(config, "workerinput") else None,
        )
        self.judging = Session(options)
        self.planner = Planner(self.judging)
        config.add_cleanup(self.judging.__exit__)
        if config.args_source != pytest.Config.ArgsSource.ARGS:
            config.args = []  # Other tests run only when they are named.

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        try:
            solutions = self.planner.discover([Path(path) for path in config.getoption("judge")])
        except (JudgeError, OSError) as error:
            raise pytest.UsageError(visible(describe_error(error))) from None
        for path in solutions:
            nodeid = visible(os.path.relpath(path, config.rootpath))
            node = Solution.from_parent(
                session, name=path.name, path=path, nodeid=nodeid, plugin=self
            )
            items += session.genitems(node)


class Solution(pytest.Collector):
    def __init__(self, *, plugin: JudgePlugin, **rest: Any) -> None:
        super().__init__(**rest)
        self.plugin = plugin

    @cached_property
    def plan(self) -> Plan:
        return self.plugin.planner.plan(self.path)

    @cached_property
    def entry(self) -> Entry:
        judging = self.plugin.judging
        return built(judging, judging.worker, self.plan)

    def collect(self) -> Iterator[pytest.Item]:
        try:
            entry, _ = self.plan
        except (JudgeError, OSError):
            yield Judgement.from_parent(self, name="set-up", places=())  # Running it says why.
            return
        expectation = entry.blank.expectation
        if all(rule.permitted == (AC,) and not rule.message for rule in expectation.rules):
            for place in entry.places:
                name = visible(entry.problem.cases[place].name)
                yield Judgement.from_parent(self, name=name, places=[place])
        else:
            name = f"gets-{visible(expectation.label)}"
            yield Judgement.from_parent(self, name=name, places=entry.places)


class Judgement(pytest.Item):
    parent: Solution

    def __init__(self, *, places: Sequence[int], **rest: Any) -> None:
        super().__init__(**rest)
        self.places = places

    def runtest(self) -> None:
        try:
            entry = replace(self.parent.entry, places=self.places)
            (result,) = judge_entries(self.parent.plugin.judging, [entry])
        except (JudgeError, OSError) as error:
            lines = visible_lines(describe_error(error))
        else:
            package = entry.problem.package
            lines = explain_surprise(result, _WIDTH, _HEIGHT) if result.surprise else []
            lines += package.unsupported if package else ()
        if lines:
            pytest.fail(defused(plain("\n".join(lines))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{visible(self.path.name)} {self.name}"
