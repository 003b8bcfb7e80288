"""`verify --submitted`: a pull request is judged on the working tree's terms."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from pull_requests import git, submit
from workspace import REPOSITORY, SUM, SUM_CASES, needs

pytestmark = needs("git")
WRONG = "print(0)"
THIEF = "exec(open({} + '/sum.py').read())"
BASE = SUM_CASES | {
    "solutions/sum.py": SUM,
    "solutions/ada/sum/main.py": "import part",
    "solutions/ada/sum/part.py": SUM,
    "solutions/bo/sum.py": WRONG,
    "solutions/lib/adding.py": SUM,
    "judge.toml": 'exclude = ["solutions/lib"]',
}
USES_LIBRARY = (
    "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../lib')\nimport adding"
)


def mine(text):
    return {"solutions/me/sum.py": text}


REQUESTS = {
    "honest": (mine(SUM), 0, "me AC 1 of 1 solution"),
    "in the problem's folder": ({"solutions/sum/mine.py": SUM}, 0, "ok solutions/sum/mine.py"),
    "in another folder": ({"students/me/sum.py": WRONG}, 1, "me WA"),
    "with a module": (mine("import util") | {"solutions/me/util.py": SUM}, 0, "1 of 1"),
    "with the library": (mine(USES_LIBRARY), 0, "1 of 1"),
    "with a module found as it runs": (
        mine(USES_LIBRARY.replace("../lib", "own")) | {"solutions/me/own/adding.py": SUM},
        0,
        "1 of 1",
    ),
    "changes a module": ({"solutions/ada/sum/part.py": WRONG}, 1, "ada/sum: wanted AC, got WA"),
    "adds a wrong one too": (mine(SUM) | {"solutions/me/sum_b.py": WRONG}, 1, "1 of 2"),
    "adds a stray": (mine(SUM) | {"solutions/me/other.py": ""}, 2, "me/other.py: no cases"),
    "edits an answer": (mine(WRONG) | {"cases/sum/1.out": "0"}, 1, "Left out: cases/sum/1.out"),
    "edits the settings": (mine("print(2)") | {"cases/sum/problem.toml": "tolerance = 0.9"}, 1, ""),
    "excludes itself": (mine(WRONG) | {"solutions/me/judge.toml": 'exclude = ["*"]'}, 1, "WA"),
    "adds nearer cases": (
        mine(WRONG) | {"solutions/cases/sum/1.in": "", "solutions/cases/sum/1.out": "0"},
        1,
        "WA",
    ),
    "brings a problem": (
        {"solutions/me/new.py": WRONG}
        | {"solutions/me/tests/input1.txt": "", "solutions/me/tests/output1.txt": "0"},
        2,
        "cannot bring its own cases",
    ),
    "moves into wrong_answer": ({"solutions/sum/wrong_answer/a.py": WRONG}, 1, "wanted AC"),
    "hides in a dot-folder": (mine(SUM) | {"solutions/.a/sum.py": WRONG}, 2, "start with a dot"),
    "reads another's work": (mine(THIEF.format("__file__[:-9]")), 1, "got RE"),
    "links to another's work": ({"solutions/sum_b.py": ("120000", "sum.py")}, 2, "a link or"),
    "adds a submodule": ({"solutions/me": ("160000", "")}, 2, "a submodule"),
    "only deletes": ({"solutions/bo/sum.py": None}, 2, "nothing was judged"),
    "has no source": ({"solutions/me/README.md": ""}, 2, "nothing was judged"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_cannot_grade_itself(space, name):
    files, code, message = REQUESTS[name]
    submit(space, files, BASE)
    before = space.snapshot()
    outcome = space.judge("verify", "--submitted", "request")
    assert outcome.code == code, outcome.text
    assert message in outcome.text, outcome.text
    assert space.snapshot() == before
    assert not os.listdir(space.temporary)


def test_a_module_that_the_request_deletes_is_gone(space):
    solution = USES_LIBRARY.replace("../lib", "..")
    files = {"solutions/me/adding.py": None, "solutions/me/sum/main.py": solution}
    submit(space, files, BASE | {"solutions/me/adding.py": SUM})
    assert "got RE" in space.judge("verify", "--submitted", "request").text


def test_the_originals_stay_closed_within_an_allowed_folder(space):
    submit(space, mine(THIEF.format(repr(str(space.root / "solutions")))), BASE)
    assert "got RE" in space.judge("verify", "--submitted", "request", "--allow", "..").text


def test_a_request_cannot_change_what_the_checker_imports(space):
    checker = USES_LIBRARY.replace("../lib", "../../solutions/lib")
    base = BASE | {"cases/sum/problem.toml": 'checker = "check.py"', "cases/sum/check.py": checker}
    submit(space, mine(USES_LIBRARY) | {"solutions/lib/adding.py": ""}, base)
    assert "adding.py: this file could change how" in space.refusal(
        "verify", "--submitted", "request"
    )


def test_reports_name_the_real_path_and_author(space):
    submit(space, mine("1 / 0") | {"solutions/cy/sum.py": "def"}, BASE)
    words = ("verify", "--submitted", "request", "--json", "-")
    outcome = space.judge(*words, GITHUB_ACTIONS="true", CI="1")
    assert [result["author"] for result in outcome.saved["results"]] == ["cy", "me"]
    assert "::error file=solutions/me/sum.py," in outcome.err
    assert 'File "solutions/me/sum.py"' in outcome.err
    assert str(space.temporary) not in outcome.text
    rerun = shlex.split(outcome.saved["results"][1]["rerun"])
    assert "RE on 1" in space.judge(*rerun[1:], "-k", "1").text


def test_a_ref_must_be_a_commit(space):
    assert "no repository here" in space.write(BASE).refusal("verify", "--submitted", "request")
    submit(space, mine(SUM), BASE)
    assert "is an option" in space.refusal("verify", "--submitted=--output=x")
    assert "knows no commit 'nobody'" in space.refusal("verify", "--submitted", "nobody")


def test_the_recipe_judges_a_request_that_the_clone_lacks(space):
    recipes = re.findall(r"(?ms)^```yaml\n(.*?)^```", (REPOSITORY / "docs/ci.md").read_text())
    (recipe,) = (text for text in recipes if "pull_request_target" in text)
    script = yaml.safe_load(recipe)["jobs"]["judge"]["steps"][-1]["run"]
    submit(space, mine(WRONG), BASE)
    git("clone", "-q", "--no-local", "--single-branch", ".", "../clone")
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd="../clone",
        env=os.environ | {"PATH": path, "SUBMISSION": git("rev-parse", "request")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done
    assert "me/sum.py: wanted AC, got WA" in done.stdout
