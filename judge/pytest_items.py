"""Solutions and cases as pytest tests."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from judge.errors import JudgeError, describe_error
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.discovery import submissions_in
from judge.problem.landmarks import SOLUTIONS, absolute, project_root
from judge.problem.lookup import Finder
from judge.report.failure import explain_surprise
from judge.report.screen import defused
from judge.report.text import Line, plain, split_lines, visible
from judge.suite.planning import Assignment, Planner
from judge.suite.roster import enrol
from judge.suite.schedule import Schedule

_WIDTH, _HEIGHT = 100, 40


def names_solutions(argument: str, roots: list[str], is_test_file: Callable[[Path], bool]) -> bool:
    """Whether an argument is ours: a shell turns `--judge a/*.py` into one path and the rest."""
    path = absolute(argument.partition("::")[0])
    if any(path.is_relative_to(folder) for folder in _closed_folders(roots)):
        return True
    # With `--judge students/ada`, everything else in students/ is a solution too.
    project = project_root(Path.cwd())
    homes = {absolute(root).parent for root in roots} - {project}
    if any(path.is_relative_to(home) and home.is_relative_to(project) for home in homes):
        return True
    if not path.is_dir():
        return not is_test_file(path)
    if any(absolute(root).is_relative_to(path) for root in roots):
        return False
    found = submissions_in(path, Finder(verifying=True))
    return any(os.path.isfile(place) and not is_test_file(Path(place)) for place in found)


def _closed_folders(roots: list[str]) -> list[Path]:
    """Whatever lies in these is a solution, even if it is named like a test."""
    return [*map(absolute, roots), project_root(Path.cwd()) / SOLUTIONS]


class JudgePlugin:
    def __init__(self, config: pytest.Config, roots: list[str], named: list[str]) -> None:
        """`named` are solutions and test ids. Those that lie within a root narrow it to them."""
        self._tests: dict[Path, set[str]] = {}
        for argument in named:
            path, _, test = argument.partition("::")
            self._tests.setdefault(absolute(path), set()).add(test)
        self._paths = [
            root
            for root in map(absolute, roots)
            if not any(path.is_relative_to(root) for path in self._tests)
        ] + list(self._tests)
        self._closed = _closed_folders(roots) + self._paths
        options = Options(
            no_sandbox=config.getoption("judge_no_sandbox"),
            # Under pytest-xdist the processes are the parallelism.
            jobs=1 if hasattr(config, "workerinput") else None,
        )
        self.judging = Session(options, verifying=True)
        self.planner = Planner(self.judging, is_recorded=False)
        config.add_cleanup(self.judging.__exit__)
        if config.args_source != pytest.Config.ArgsSource.ARGS:
            config.args = []  # Other tests run only when they are named.
        config.args = [argument for argument in config.args if argument not in named]

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """Keeps pytest out of the solutions when it is given a folder above them."""
        return any(map(collection_path.is_relative_to, self._closed)) or None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        try:
            roster = enrol(self._paths, self.judging)
            roster.require_entries()
        except (JudgeError, OSError) as error:
            raise pytest.UsageError(visible(describe_error(error))) from None
        for entry in roster.entries:
            path = entry.path
            nodeid = visible(os.path.relpath(path, config.rootpath))
            node = Solution.from_parent(
                session, name=path.name, path=path, nodeid=nodeid, plugin=self, fault=entry.fault
            )
            wanted = self._tests.get(path, {""})
            tests = [test for test in session.genitems(node) if wanted & {"", test.name}]
            if missing := wanted - {"", *(test.name for test in tests)}:
                raise pytest.UsageError(f"{nodeid} has no test {visible(min(missing))}")
            items += tests


class Solution(pytest.Collector):
    def __init__(self, *, plugin: JudgePlugin, fault: str, **rest: Any) -> None:
        super().__init__(**rest)
        self.plugin, self._fault = plugin, fault

    @cached_property
    def planned(self) -> Assignment:
        if self._fault:
            raise JudgeError(self._fault)
        return self.plugin.planner.plan(self.path)

    @cached_property
    def built(self) -> Assignment:
        judging = self.plugin.judging
        return self.planned.built(judging.builds, judging.worker)

    def collect(self) -> Iterator[pytest.Item]:
        try:
            assignment = self.planned
        except JudgeError, OSError:
            # Running this test reports the error.
            yield Judgement.from_parent(self, name="set-up", case_indexes=())
            return
        expectation = assignment.empty_result.expectation
        if all(rule.permitted == ("AC",) and not rule.message for rule in expectation.rules):
            for index in assignment.case_indexes:
                name = visible(assignment.problem.cases[index].name)
                yield Judgement.from_parent(self, name=name, case_indexes=[index])
        else:
            name = f"gets-{visible(expectation.label)}"
            yield Judgement.from_parent(self, name=name, case_indexes=assignment.case_indexes)


class Judgement(pytest.Item):
    parent: Solution

    def __init__(self, *, case_indexes: Sequence[int], **rest: Any) -> None:
        super().__init__(**rest)
        self.case_indexes = case_indexes

    def runtest(self) -> None:
        try:
            assignment = replace(self.parent.built, case_indexes=self.case_indexes)
            schedule = Schedule(self.parent.plugin.judging, [assignment], is_recorded=False)
            (result,) = schedule.judge()
        except (JudgeError, OSError) as error:
            lines = split_lines(describe_error(error))
        else:
            lines = explain_surprise(result, _WIDTH, _HEIGHT) if result.surprise else []
            lines += map(Line, assignment.problem.unsupported)
        if lines:
            pytest.fail(defused(plain(lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{visible(self.path.name)} {self.name}"
