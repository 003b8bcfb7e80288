import os
import sys

import pytest
from hypothesis import settings
from workspace import Workspace

from judge.language.commands import BuildOptions
from judge.language.prepare import prepare
from judge.language.rows import LANGUAGES
from judge.language.source import identify
from judge.process.policy import Policy
from judge.process.pool import Pool

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def plain_environment(tmp_path_factory):
    """As on a user's machine, whatever runs the tests. All tests share one build cache."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("PYTHON", "GITHUB_", "JUDGE_")) or name in ("CI", "NO_COLOR"):
                patch.delenv(name)
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(shared / "no personal settings"))
        patch.setenv("VIRTUAL_ENV", sys.prefix)
        yield


@pytest.fixture
def space(tmp_path, monkeypatch):
    """An empty project as the working directory, with a temporary folder of its own."""
    for name in ("project", "tmp"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    return Workspace(tmp_path / "project")


@pytest.fixture
def ready(space):
    """A function that prepares a source of the project, for `ready_programs.output`."""
    with Pool(1) as pool:

        def ready(name, languages=LANGUAGES, policy=None, **options):
            policy = policy or Policy(str(space.root), frozenset([str(space.root / "cases")]))
            source = identify(space.root / name, languages)
            return prepare(ready.worker, source, BuildOptions(policy, 256, 1, **options))

        ready.worker = pool.workers[0]
        yield ready
