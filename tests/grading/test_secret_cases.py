"""With CI set, no command shows a secret case, and no solution learns of one."""

import json

import pytest
from workspace import GRID, SUM, sum_cases

ECHO = {"cases/a/problem.toml": 'reference = "../../a.py"', "a.py": "print(input())", "b.py": ""}


@pytest.mark.parametrize("group", ["secret", "Secret", "big/SECRET"])
@pytest.mark.parametrize(
    "command",
    [
        "add a --missing",
        "show a {}/1",
        "run a.py --input cases/a/{}/1.in",
        "shrink b.py cases/a/{}/1.in --against a.py",
    ],
)
def test_content_needs_reveal(space, command, group):
    words = command.format(group).split()
    for flags, is_shown in (([], False), (["--reveal"], True)):
        space.write(ECHO | {f"cases/a/{group}/1.in": "HUSH"})
        (space.root / f"cases/a/{group}/1.out").unlink(missing_ok=True)
        assert ("HUSH" in space.judge(*words, *flags, CI="1").text) == is_shown


def test_a_secret_is_known_from_inside_its_folder(space):
    space.write(ECHO | {"cases/a/secret/1.in": "HUSH", "cases/a/secret/1.out": "HUSH"})
    for command in ("run ../../../a.py --input 1.in", "add a 1.in --name x --force", "show . 1"):
        assert "HUSH" not in space.judge(*command.split(), cwd="cases/a/secret", CI="1").text


def test_a_malformed_secret_is_not_quoted(space):
    files = {"secret/1.in": "HUSH 1\n", "secret/1.out": "1"}
    space.write({f"{home}/{name}": files[name] for home in ("cases/a", "new") for name in files})
    space.write({"cases/a/problem.toml": GRID})
    for command in ("show a", "show a secret/1", "import a new", "add a new/secret/1.in", "check"):
        assert "HUSH" not in space.judge(*command.split(), CI="1").text
    assert "HUSH" in space.refusal("import", "a", "new", "--reveal", CI="1")


def test_a_short_secret_cannot_be_guessed_from_a_saved_result(space):
    space.write(sum_cases(2, "cases/sum/secret") | {"solutions/sum.py": "print(0)"})
    plain = space.case("solutions/sum.py")["digest"]
    space.judge("verify", "--json", "base.json", CI="1")
    assert plain not in space.read("base.json")
    assert not json.loads(space.read("base.json"))["ok"]
    assert space.judge("verify", "--baseline", "base.json", CI="1").code == 0


def test_a_solution_cannot_learn_a_secrets_size(space):
    peek = f"import os\nprint(os.stat({str(space.root / 'cases/sum/secret/1.out')!r}).st_size)"
    space.write(sum_cases(1, "cases/sum/secret") | {"sum.py": peek, "sum_b.py": SUM})
    assert space.verdict("sum.py", "--no-sandbox") == "AC"
    assert (space.verdict("sum.py"), space.verdict("sum_b.py")) == ("RE", "AC")
