"""`verify` accounts for every author, folder and file."""

import json
import os
import subprocess

import pytest
from class_marks import CLASS_WITHOUT_ADAS_SUM, NOT_JUDGED, TWO_PROBLEMS, WRONG, marks
from pull_requests import submit
from workspace import JUDGE, SUM, SUM_CASES, needs


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sum.py.txt", "Rename it to sum.py"),
        ("sum.zip", "an archive cannot be judged"),
        ("Sum (2).tar.gz", "an archive cannot be judged"),
        ("sum/code.rar", "an archive cannot be judged"),
        ("homework.zip", "may hold a solution"),
        ("sum.ipynb", "a notebook cannot be judged"),
        ("sum.docx", "no known language"),
        ("sum", "no known language"),
        ("sum.hs", "no language is known"),
        ("hw1.py", "named for no problem"),
        ("photo.jpg", "students/bo: nothing was judged for this author. The folder holds photo"),
        (".gitkeep", "students/bo: nothing was judged for this author. The folder is empty"),
    ],
)
def test_what_cannot_be_judged_is_named_and_has_a_row(space, name, message):
    space.write(SUM_CASES | {"students/ada/sum.py": SUM, f"students/bo/{name}": SUM})
    outcome, header, rows = marks(space, "students")
    assert outcome.code == 2
    assert header == ["sum", "total"]
    assert rows == {"ada": ["1", "1"], "bo": [NOT_JUDGED, NOT_JUDGED]}
    assert message in outcome.text and "1 of 1 solution as expected, 1 error" in outcome.text


def test_every_report_has_the_row(space):
    space.write(SUM_CASES | {"students/ada/sum.py": SUM, "students/bo/sum.zip": "", "job.md": ""})
    for number in (1, 2):
        space.judge("verify", "students", "--shard", f"{number}/2", "--json", f"{number}.json")
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "job.md"}
    words = ("--csv", "a.csv", "--html", "a.html")
    assert "bo not judged" in space.refusal("report", "1.json", "2.json", *words, **github)
    assert '"total"\n"ada",1,1\n"bo","not judged","not judged"' in space.read("a.csv")
    assert "| bo | not judged |" in space.read("job.md")
    assert '["bo","?",["sum"]]' in space.read("a.html")


def test_an_unjudged_file_holds_back_only_a_mark_that_it_could_change(space):
    files = {"students/ada/sum.py": SUM, "students/bo/sum.py": WRONG, "students/bo/two.py": SUM}
    space.write(TWO_PROBLEMS | files | {"students/ada/sum.zip": "", "students/bo/sum.zip": ""})
    _, _, rows = marks(space, "students")
    assert rows == {"ada": ["1", "", "1"], "bo": [NOT_JUDGED, "1", NOT_JUDGED]}


def test_notes_and_build_products_beside_a_solution_are_let_be(space):
    others = ["sum.pdf", "sum.o", "sum", "notes.txt", "test/1.in", "plots.ipynb", ".git/sum.zip"]
    files = {f"students/ada/{name}": "x" for name in others} | {"students/.trash/sum.zip": ""}
    space.write(SUM_CASES | files | {"students/ada/sum.py": SUM})
    assert space.judge("verify", "students").code == 0


def test_one_students_mess_leaves_the_other_marks_complete(space):
    own_cases = {"students/di/hw.py": WRONG} | {
        "students/di/test/1.in": "",
        "students/di/test/1.out": "0",
    }
    space.write(SUM_CASES | own_cases | {"students/ada/sum.py": SUM, "students/cy/x": ""})
    (space.root / "students/bo").symlink_to("ada")
    (space.root / "students/cy/sum.py").symlink_to("gone.py")
    outcome, header, rows = marks(space, "students")
    assert outcome.code == 2
    assert header == ["sum", "total"]
    assert rows.pop("ada") == ["1", "1"]
    assert rows == {name: [NOT_JUDGED, NOT_JUDGED] for name in ("bo", "cy", "di")}
    assert "own cases earn no mark" in outcome.text and "a link to a folder" in outcome.text


@pytest.mark.parametrize("description", ["name: Starter", "no such key: 1"])
@pytest.mark.parametrize("folder", ["bo", "bo/sum"])
def test_a_students_own_package_earns_no_mark_and_stops_nobody(space, folder, description):
    package = {"problem.yaml": description, "submissions/accepted/sum.py": WRONG}
    package |= {"data/secret/1.in": "", "data/secret/1.ans": "0"}
    space.write({f"students/{folder}/{name}": text for name, text in package.items()})
    outcome, _, rows = marks(space.write(SUM_CASES | {"students/ada/sum.py": SUM}), "students")
    assert outcome.code == 2
    assert rows == {"ada": ["1", "1"], "bo": [NOT_JUDGED, NOT_JUDGED]}


@pytest.mark.parametrize(
    ("other", "words"), [("ada/sum.py", ()), ("ada_17_sum.py", ("--cases", "cases/sum"))]
)
def test_an_archive_that_lies_loose_in_a_class_is_named(space, other, words):
    space.write(SUM_CASES | {f"export/{other}": SUM, "export/bo_18.zip": ""})
    assert "export/bo_18.zip: this may" in space.refusal("verify", "export", *words)


@needs("setpriv")
def test_what_cannot_be_read_stops_nobody_else(space):
    space.write(SUM_CASES | {f"s/{name}/sum.py": SUM for name in ("ada", "bo", "cy")})
    for name in ("s/bo", "s/cy/sum.py"):
        (space.root / name).chmod(0)
    as_a_user = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"]
    command = [*(as_a_user if os.geteuid() == 0 else []), *JUDGE, "verify", "s", "--csv", "-"]
    done = subprocess.run(command, capture_output=True, text=True)
    (space.root / "s/bo").chmod(0o755)
    unjudged = [f'"{name}","not judged","not judged"' for name in ("bo", "cy")]
    assert done.returncode == 2, done
    assert done.stdout.splitlines()[1:] == ['"ada",1,1', *unjudged]


@pytest.mark.parametrize("name", ["ada/week2.zip", "sum_cy.txt", "sum/cy.pdf"])
def test_a_file_is_named_whatever_the_classmates_handed_in(space, name):
    space.write(TWO_PROBLEMS | {"solutions/ada/sum.py": SUM, f"solutions/{name}": ""})
    assert f"solutions/{name}: this may" in space.refusal("verify")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("cases/sum.py", "students/ada/cases/ is not searched"),
        ("cases/sum/main.py", "students/ada/cases/ is not searched"),
        ("cases/hw1.py", "students/ada/cases/ is not searched"),
        ("old.bak/sum.py", "students/ada/old.bak/ is not searched"),
        ("build/sum.py build/CACHEDIR.TAG", "CACHEDIR.TAG marks its folder as a cache"),
        ("sum/__init__.py", "a file of this name is never one"),
        ("src/sum.py Cargo.toml", "no binary of its Cargo package"),
        ("sum.md", "no known language"),
        ("sum/solution.md", "no known language"),
        ("sum/main.py.bak", "no known language"),
        ("doe_12_sum.pdf", "no known language"),
        ("sum.py.bak", "no known language"),
        ("cases/sum.pdf", "no known language"),
        ("tests/sum.zip", "an archive cannot be judged"),
    ],
)
def test_work_is_named_wherever_the_search_passes_over_it(space, names, message):
    space.write({f"students/ada/{name}": SUM for name in names.split()})
    outcome, _, rows = marks(space.write(TWO_PROBLEMS | CLASS_WITHOUT_ADAS_SUM), "students")
    assert outcome.code == 2, outcome
    assert f"students/ada/{names.split()[0]}: this may" in outcome.text
    assert message in outcome.text
    assert rows == {"ada": [NOT_JUDGED, "1", NOT_JUDGED], "bo": ["1", "", "1"]}


def test_what_came_with_the_course_or_from_a_tool_is_nobodys_work(space):
    names = ["cases/sum/check.py", "cases/sum/1.in", "tests/sum_1.txt", "sum/README.md"]
    names += ["node_modules/lodash/sum.js", "target/CACHEDIR.TAG", "target/debug/sum", "two.md"]
    space.write({f"students/ada/{name}": "x" for name in names})
    space.write({"cases/sum/check.py": "x", "students/sum.md": "", "students/README.md": ""})
    outcome, _, rows = marks(space.write(TWO_PROBLEMS | CLASS_WITHOUT_ADAS_SUM), "students")
    assert outcome.code == 0, outcome
    assert rows["ada"] == ["", "1", "1"]


@pytest.mark.parametrize("name", ["sum.py", "week1/sum.py", "photo.jpg"])
def test_an_author_whose_folder_is_tagged_as_a_cache_has_a_row(space, name):
    files = {"students/ada/CACHEDIR.TAG": "", f"students/ada/{name}": SUM}
    space.write(SUM_CASES | files | {"students/bo/sum.py": SUM, "students/target/CACHEDIR.TAG": ""})
    outcome, _, rows = marks(space, "students")
    assert outcome.code == 2, outcome
    assert "CACHEDIR.TAG" in outcome.text
    assert rows == {"ada": [NOT_JUDGED, NOT_JUDGED], "bo": ["1", "1"]}


def test_a_students_file_that_names_two_problems_is_judged_for_neither(space):
    space.write(TWO_PROBLEMS | {"students/ada/sum/two.py": SUM, "students/bo/sum/sum.py": SUM})
    outcome, _, rows = marks(space.write({"students/bo/two.py": SUM}), "students")
    assert "named for two, but lies in a folder of sum" in outcome.text
    assert rows == {"ada": [NOT_JUDGED] * 3, "bo": ["1", "1", "2"]}


def test_ones_own_solution_may_be_named_like_another_problem(space):
    outcome = space.write(TWO_PROBLEMS | {"solutions/sum/two.py": SUM}).judge("verify")
    assert outcome.code == 0, outcome


def test_the_advice_for_a_name_that_ends_in_its_problem_works(space):
    names = ("doe_12_34_sum.py", "roe_56_78_sum.zip", "poe_90_12_sum.pdf")
    space.write(SUM_CASES | {f"export/{name}": SUM for name in names})
    message = space.refusal("verify", "export")
    assert all(f"export/{name}: this may" in message for name in names), message
    assert "Put cases in" not in message
    assert "Move it to export/doe_12_34/sum.py" in message
    os.renames(space.root / "export" / names[0], space.root / "export/doe_12_34/sum.py")
    assert marks(space, "export")[2] == {"doe_12_34": ["1", "1"]}


def test_ones_own_notebook_may_lie_beside_the_main_file(space):
    space.write(SUM_CASES | {"solutions/sum/main.py": SUM, "solutions/sum/sum.ipynb": ""})
    assert space.judge("verify").code == 0


def test_an_environment_is_no_author_but_may_lie_in_an_authors_folder(space):
    environment = {"pyvenv.cfg": "", "bin/activate_this.py": "", "lib/python3/site.py": ""}
    for folder in ("venv", "ada", "bo/env"):
        space.write({f"students/{folder}/{name}": text for name, text in environment.items()})
    space.write(SUM_CASES | {"students/ada/sum.py": SUM, "students/bo/sum.py": SUM})
    outcome, _, rows = marks(space, "students")
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"], "bo": ["1", "1"]}


def test_work_in_src_is_judged_though_its_authors_folder_is_an_environment(space):
    files = {"students/ada/pyvenv.cfg": "", "students/ada/src/sum.py": SUM}
    assert marks(space.write(SUM_CASES | files), "students")[2] == {"ada": ["1", "1"]}


def test_a_problem_with_a_fault_keeps_its_column(space):
    files = {"students/ada/sum.py": SUM, "students/ada/two.py": SUM, "students/bo/two.py": SUM}
    space.write(TWO_PROBLEMS | files | {"cases/two/problem.toml": "time_limit = 'x'"})
    _, _, rows = marks(space, "students")
    assert rows == {"ada": ["1", NOT_JUDGED, NOT_JUDGED], "bo": ["", NOT_JUDGED, NOT_JUDGED]}


@pytest.mark.parametrize("name", ["sum (1).py", "sum(2).py", "sum - Copy.py", "Sum final.py"])
def test_a_second_download_is_judged(space, name):
    outcome, _, rows = marks(space.write(SUM_CASES | {f"solutions/Ada L_1/{name}": SUM}))
    assert outcome.code == 0
    assert rows == {"Ada L_1": ["1", "1"]}


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("sum_bo.txt", "", 2),
        ("sum/bo.txt", SUM, 2),
        ("bo.txt", SUM, 2),
        ("sum/bo.pdf", "", 0),
        ("bo.zip", "", 0),
        ("bo.docx", "", 0),
    ],
)
def test_a_class_without_folders_loses_no_file(space, name, content, code):
    space.write(SUM_CASES | {"students/sum_ada.py": SUM, f"students/{name}": content})
    outcome = space.judge("verify", "students")
    assert outcome.code == code
    assert f"students/{name}" in outcome.text


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("ada/hw2.txt", SUM, 2),
        ("ada/sumpy", SUM, 2),
        ("ada/sum/statement.md", "Add two numbers.", 0),
        ("ada/homework.pdf", "", 0),
        ("ada/cases/two/generator.py", SUM, 0),
        ("cy.pdf", "", 0),
    ],
)
def test_a_doubtful_file_is_named_and_only_a_likely_one_is_an_error(space, name, content, code):
    space.write(TWO_PROBLEMS | CLASS_WITHOUT_ADAS_SUM | {f"students/{name}": content})
    outcome = space.judge("verify", "students")
    assert outcome.code == code
    assert f"students/{name}" in outcome.text


def test_ones_own_notes_are_not_listed(space):
    space.write(SUM_CASES | {"solutions/sum.py": SUM, "solutions/ideas.pdf": ""})
    assert "ideas.pdf" not in space.judge("verify").text


@pytest.mark.parametrize("name", ["two.py", "two_pointers.py"])
def test_a_method_may_be_named_like_a_problem_that_its_author_has_solved(space, name):
    space.write(TWO_PROBLEMS | {f"students/ada/sum/{name}": SUM, "students/ada/two.py": SUM})
    assert marks(space, "students")[2] == {"ada": ["1", "1", "2"]}


def test_a_file_that_names_two_problems_holds_back_marks_that_nobody_else_has(space):
    outcome, _, rows = marks(space.write(TWO_PROBLEMS | {"s/ada/sum/two.py": SUM}), "s")
    assert outcome.text.count("s/ada/sum/two.py") == 1
    assert rows == {"ada": [NOT_JUDGED] * 3}


def test_a_test_is_not_told_to_become_a_solution(space):
    files = {"sum.py": SUM, "test_sum.py": "import sum", "build/CMakeFiles/sum.c": ""}
    space.write(SUM_CASES | {f"students/ada/{name}": text for name, text in files.items()})
    message = space.refusal("verify", "students")
    assert "test_sum.py: no cases found" in message
    assert "1 of 1 solution as expected, 1 error" in message


def test_an_excluded_file_leaves_its_author_a_row(space):
    files = {"solutions/ada/sum.py": SUM, "solutions/bo/template.py": ""}
    _, _, rows = marks(space.write(SUM_CASES | files | {"judge.toml": 'exclude = ["template.py"]'}))
    assert rows["bo"] == [NOT_JUDGED, NOT_JUDGED]


@needs("git")
def test_a_submitted_file_that_cannot_be_judged_is_named(space):
    base = SUM_CASES | {"years/2027/cy/sum.zip": "", "years/2027/di/sum.py": SUM}
    submit(space, {"years/2027/ada/sum.py": SUM, "years/2027/bo/sum.py.txt": SUM}, base)
    outcome = space.judge("verify", "years/2027", "--submitted", "request", "--json", "-")
    saved = json.loads(outcome.out)
    assert outcome.code == 2
    assert [result["author"] for result in saved["results"]] == ["ada"]
    assert [(item["author"], item["problem"]) for item in saved["unjudged"]] == [("bo", "sum")]
