"""The manual's examples work as they are written."""

import os
import re
import subprocess
import sys

import pytest
from workspace import REPOSITORY, needs

from judge.cli.group import COMMANDS

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def blocks(language, pages=PAGES):
    pattern = rf"(?ms)^```{language}\n(.*?)^```"
    return [block for page in pages for block in re.findall(pattern, page.read_text())]


def shell(script, **environment):
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        env=os.environ | {"PATH": path} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=100,
    )


def steady(text):
    return re.sub(r"[\d.]+ (ms|MiB)", r"N \1", text).splitlines()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks("console", [p])], ids=lambda p: p.name)
def test_console_examples(space, page):
    """Each line that a page shows is printed, and the command exits as the page says."""
    space.copy("cases", "solutions", "example")
    for example in re.split(r"(?m)^\$ ", "".join(blocks("console", [page])))[1:]:
        command, _, shown = example.partition("\n")
        done = shell(command)
        assert done.returncode == int(command.partition("# exits with ")[2] or 0), done.stdout
        assert set(steady(shown)) <= set(steady(done.stdout)), done.stdout


def test_settings_and_api_examples(space):
    problem, project = blocks("toml", [REPOSITORY / "docs/settings.md"])
    space.copy("cases/bfs", "solutions/bfs.py").write({"cases/bfs/problem.toml": problem})
    (example,) = blocks("python")
    assert "sample-1 AC" in subprocess.check_output([sys.executable, "-c", example], text=True)
    assert "ruby" in space.write({"judge.toml": project}).judge("doctor", PATH="/nowhere").out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", page.read_text()):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text())
        assert anchor in [
            "",
            *(re.sub(r"[^\w-]", "", h.replace(" ", "-")).lower() for h in headings),
        ]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example_and_fits(space, command):
    printed = space.judge(command, "--help").out
    assert re.search(rf"Examples?:\n +judge {command}", printed)
    assert max(map(len, printed.splitlines())) <= 80


@needs("actionlint")
def test_workflows_pass_actionlint(space):
    recipes = {f"{n}.yml": block for n, block in enumerate(blocks("yaml")) if "runs-on" in block}
    space.write(recipes).copy(".github/workflows/ci.yml")
    done = shell(f"actionlint {' '.join(recipes)} .github/workflows/ci.yml")
    assert len(recipes) == 3, done.stdout
    assert done.returncode == 0, done.stdout
