"""`verify` accounts for every author, folder and file."""

import csv
import io
import json
import os
import subprocess

import pytest
from pull_requests import submit
from workspace import JUDGE, SUM, SUM_CASES, needs, skip_unless, sum_cases

from judge.process.confinement import can_veil

WRONG = "print(0)"
TWO_PROBLEMS = SUM_CASES | sum_cases(1, "cases/two")
NOT_JUDGED = "not judged"
CLASS_WITHOUT_ADAS_SUM = {"students/ada/two.py": SUM, "students/bo/sum.py": SUM}


def marks(space, *words):
    """The outcome, the table's header, and each author's cells."""
    outcome = space.judge("verify", *words, "--csv", "-")
    header, *rows = csv.reader(io.StringIO(outcome.out.removeprefix("\ufeff")))
    return outcome, header[1:], {author: cells for author, *cells in rows}


@pytest.mark.parametrize(
    ("solution", "verified", "author"),
    [
        ("solutions/ada/sum.py", "solutions", "ada"),
        ("solutions/ada/sum/main.py", "solutions/ada", "ada"),
        ("solutions/ada/week1/sum.py", "solutions/ada", "ada"),
        ("solutions/sum/ada/main.py", "solutions", "ada"),
        ("solutions/accepted/ada/sum.py", "solutions", "ada"),
        ("solutions/sum.py", ".", ""),
        ("solutions/sum/fast.py", ".", ""),
        ("solutions/sum/wrong_answer/greedy/main.py", ".", ""),
        ("students/ada/sum.py", "students", "ada"),
        ("students/ada/solutions/sum.py", "students", "ada"),
        ("students/ada/solutions/week1/sum.py", "students", "ada"),
        ("students/ada/sum/main.py", "students/ada", "ada"),
        ("students/ada/sum.py", "students/ada/sum.py", "ada"),
        ("students/ada/sum.py", ".", "ada"),
        ("clone/solutions/ada/sum.py", "clone", "ada"),
        ("years/2027/ada/sum.py", "years/2027", "ada"),
        ("ada/sum.py", ".", "ada"),
        ("../export/ada/sum.py", "../export", "ada"),
    ],
)
def test_the_folders_name_the_author(space, solution, verified, author):
    outcome = space.write(SUM_CASES | {solution: SUM}).judge("verify", verified, "--json", "-")
    assert [result["author"] for result in outcome.saved["results"]] == [author]
    assert outcome.saved["errors"] == []


@pytest.mark.parametrize(("folder", "author"), [("ada/sum", "ada"), ("sum_fast", "")])
def test_a_program_of_several_files_has_an_author_too(space, folder, author):
    files = {f"solutions/{folder}/main.py": "import part", f"solutions/{folder}/part.py": SUM}
    outcome = space.write(SUM_CASES | files).judge("verify", "--json", "-")
    assert outcome.code == 0
    assert [one["author"] for one in outcome.saved["results"]] == [author]


@pytest.mark.parametrize(
    ("layout", "verified", "names"),
    [
        ("students/{}/solutions/week1", "students", "{}"),
        ("students/{}/week1", "students/fay students/gil", "{}"),
        ("years/2027/{}", "years/2027/fay/sum.py years/2027/gil/sum.py", "{}"),
        ("solutions/2027/{}", "solutions/2027", "{}"),
        ("{}/week1", ".", "{}"),
        ("{}/ada", "fay gil", "{}/ada"),
        ("../export/{}", "../export/fay ../export/gil", "{}"),
    ],
)
def test_two_people_never_share_a_row(space, layout, verified, names):
    files = {f"{layout.format('fay')}/sum.py": SUM, f"{layout.format('gil')}/sum.py": WRONG}
    _, _, rows = marks(space.write(SUM_CASES | files), *verified.split())
    assert rows == {names.format("fay"): ["1", "1"], names.format("gil"): ["0", "0"]}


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


def test_the_marks_name_what_has_no_author(space):
    space.write(SUM_CASES | {"solutions/sum/ada.py": SUM, "solutions/sum/cy/main.py": SUM})
    assert "no author's folder: solutions/sum/ada.py" in marks(space)[0].text


def test_a_loose_misnamed_file_is_closed_and_named(space):
    files = {"students/eve/sum.py": importing("..", "cy_hw1"), "students/cy_hw1.py": SUM}
    outcome, _, rows = marks(space.write(SUM_CASES | files), "students")
    assert rows["eve"] == ["0", "0"] and "cy_hw1.py: no cases found" in outcome.text


def test_an_author_may_import_their_own_other_solution(space):
    space.write(TWO_PROBLEMS | {"students/ada/sum.py": SUM, "students/ada/two.py": "import sum"})
    assert marks(space, "students")[2] == {"ada": ["1", "1", "2"]}


@pytest.mark.parametrize(
    ("verified", "authors"),
    [("s/mon/ada s/mon/bo s/fri/cy s/fri/di", "ada bo cy di"), ("s/mon/bo", "bo")],
)
def test_part_of_a_class_keeps_its_names(space, verified, authors):
    folders = ("mon/ada/week1", "mon/bo/week1", "fri/cy", "fri/di")
    space.write(SUM_CASES | {f"s/{folder}/sum.py": SUM for folder in folders})
    assert list(marks(space, *verified.split())[2]) == authors.split()


@pytest.mark.parametrize("name", ["build/sum.o", "sum/img/figure.png", "sum.ipynb"])
def test_ones_own_solutions_are_no_class(space, name):
    space.write(SUM_CASES | {"solutions/sum.py": SUM, f"solutions/{name}": ""})
    assert space.judge("verify").code == 0


def test_a_librarys_tests_may_use_the_library(space):
    files = {"src/test/sum.py": importing("../graph", "adding"), "src/graph/adding.py": SUM}
    assert space.write(SUM_CASES | files).judge("verify", "src/test").code == 0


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


def test_a_student_may_be_called_bin(space):
    assert marks(space.write(SUM_CASES | {"solutions/bin/sum.py": SUM}))[2] == {"bin": ["1", "1"]}


def test_namesakes_stay_apart_once_two_classes_are_seen_to_differ(space):
    names = ("mon/ada/sum.py", "fri/ada/sum.zip", "mon/bo/sum.py", "fri/bo/two.py")
    rows = marks(space.write(TWO_PROBLEMS | dict.fromkeys(names, SUM)), "mon", "fri")[2]
    assert list(rows) == ["fri/ada", "fri/bo", "mon/ada", "mon/bo"]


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


@pytest.mark.parametrize("verified", ["students", "students/ada/{}sum.py"])
@pytest.mark.parametrize(
    ("folder", "module"), [("", "helper"), ("", "sum_table"), ("", "lib.io"), ("sum/", "helper")]
)
def test_an_imported_file_is_a_module(space, folder, module, verified):
    files = {
        f"students/ada/{folder}sum.py": f"from {module} import main\nmain()",
        f"students/ada/{folder}{module.replace('.', '/')}.py": "def main(): print(3)",
    }
    outcome, header, rows = marks(space.write(SUM_CASES | files), verified.format(folder))
    assert outcome.code == 0
    assert header == ["sum", "total"]
    assert rows == {"ada": ["1", "1"]}


def test_a_rival_does_not_become_a_module(space):
    files = {"solutions/week1/sum_eve.py": "import sum_bo", "solutions/week1/sum_bo.py": SUM}
    outcome = space.write(SUM_CASES | files).judge("verify", "--json", "-")
    assert [result["verdict"] for result in outcome.saved["results"]] == ["AC", "RE"]


GO_MAIN = 'package main\nimport "fmt"\nfunc main() { p := pair{1, 2}; fmt.Println(p.a + p.b) }'
GO_TYPES = "package main\ntype pair struct{ a, b int }"
C_MAIN = '#include <stdio.h>\nextern int table[];\nint main() { printf("%d", table[0]); }'


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"main.go": GO_MAIN, "pair.go": GO_TYPES}, marks=needs("go")),
        pytest.param({"sum.c": C_MAIN, "data.c": "int table[] = {3};"}, marks=needs("gcc")),
    ],
)
def test_a_part_without_functions_belongs_to_its_program(space, files):
    space.write(SUM_CASES | {f"solutions/ada/sum/{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space)
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"]}


@needs("go")
def test_a_go_program_keeps_its_parts_beside_another_language(space):
    files = {"main.go": GO_MAIN, "pair.go": GO_TYPES, "other.py": SUM}
    space.write(SUM_CASES | {f"solutions/sum/{name}": text for name, text in files.items()})
    assert "2 of 2 solutions as expected" in space.judge("verify").text


@needs("go")
def test_a_go_type_brings_its_methods(space):
    main = 'package main\nimport "fmt"\ntype total int\nfunc main() { fmt.Println(total(0)) }'
    method = 'package main\nfunc (t total) String() string { return "3" }'
    space.write(SUM_CASES | {"solutions/ada/sum.go": main, "solutions/ada/text.go": method})
    assert marks(space)[2] == {"ada": ["1", "1"]}


@needs("cargo")
def test_a_cargo_package_hides_none_of_its_authors_solutions(space):
    files = {
        "Cargo.toml": '[package]\nname = "work"\nversion = "0.1.0"',
        "src/lib.rs": "",
        "examples/sum.rs": 'fn main() { println!("3"); }',
        "examples/demo.rs": "fn main() {}",
        "two.py": SUM,
    }
    space.write(TWO_PROBLEMS | {f"solutions/ada/{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space)
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1", "2"]}


def importing(folder, module):
    return f"import sys\nsys.path.append(sys.path[0] + '/{folder}')\nimport {module}"


@pytest.mark.parametrize("verified", ["students", "students/eve", "students/eve/sum.py"])
def test_a_misnamed_file_is_closed_to_classmates(space, verified):
    files = {"students/eve/sum.py": importing("../zed", "hw1"), "students/zed/hw1.py": SUM}
    _, _, rows = marks(space.write(SUM_CASES | files), verified)
    assert rows["eve"] == ["0", "0"]


@pytest.mark.parametrize("pattern", ["lib", "solutions/lib/*", "solutions/lib/adding.py"])
def test_an_excluded_folder_is_a_library(space, pattern):
    files = {"solutions/ada/sum.py": importing("../lib", "adding"), "solutions/lib/adding.py": SUM}
    outcome, _, rows = marks(
        space.write(SUM_CASES | files | {"judge.toml": f'exclude = ["{pattern}"]'})
    )
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"]}


def test_an_excluded_file_leaves_its_author_a_row(space):
    files = {"solutions/ada/sum.py": SUM, "solutions/bo/template.py": ""}
    _, _, rows = marks(space.write(SUM_CASES | files | {"judge.toml": 'exclude = ["template.py"]'}))
    assert rows["bo"] == [NOT_JUDGED, NOT_JUDGED]


def test_without_a_class_a_library_needs_no_setting(space):
    own = {"solutions/sum.py": importing("lib", "adding"), "solutions/lib/adding.py": SUM}
    assert space.write(SUM_CASES | own).judge("verify").code == 0


def test_contests_with_their_own_cases_are_no_class(space):
    files = {"lib/adding.py": SUM, "notes/todo.txt": "", "judge.toml": ""}
    for contest in ("abc100", "abc102"):
        files |= sum_cases(1, f"{contest}/a/test")
        files[f"{contest}/a/main.py"] = importing("../../lib", "adding")
    assert "2 of 2 solutions as expected" in space.write(files).judge("verify", ".").text
    assert space.judge("verify", ".").code == 0


@skip_unless(can_veil(), "this machine cannot hide the size of a file")
@pytest.mark.parametrize("path", ["cases/sum/1.out", "cases/two/1.out"])
def test_the_size_of_every_answer_is_hidden(space, path):
    cheat = f"import os\nprint(os.stat({str(space.root / path)!r}).st_size + 1)"
    space.write(TWO_PROBLEMS | {"solutions/eve/sum.py": cheat})
    outcome = space.judge("verify", "--json", "-", CI="1")
    (case,) = outcome.saved["results"][0]["cases"]
    assert (case["verdict"], case["detail"]["input"].strip()) == ("RE", "1 2")


def test_a_solution_among_the_cases_still_runs(space):
    space.write(SUM_CASES | {"cases/sum/mine.py": SUM})
    assert space.judge("verify", "cases/sum/mine.py").code == 0


@needs("git")
@pytest.mark.parametrize(
    ("module", "user"),
    [
        ("solutions/bo/util.py", {"solutions/bo/sum.py": "import util"}),
        ("solutions/util.py", {"solutions/bo/sum.py": importing("..", "util")}),
        ("solutions/bo/sum/util.py", {"solutions/bo/sum/main.py": "import util"}),
    ],
)
def test_the_users_of_a_deleted_module_are_judged(space, module, user):
    base = SUM_CASES | user | {module: SUM, "solutions/cy/sum.py": WRONG}
    submit(space, {module: None, "solutions/di/sum.py": SUM}, base)
    outcome, _, rows = marks(space, "--submitted", "request")
    assert outcome.code == 1
    assert rows == {"bo": ["0", "0"], "di": ["1", "1"]}


@needs("git")
def test_a_submitted_file_that_cannot_be_judged_is_named(space):
    base = SUM_CASES | {"years/2027/cy/sum.zip": "", "years/2027/di/sum.py": SUM}
    submit(space, {"years/2027/ada/sum.py": SUM, "years/2027/bo/sum.py.txt": SUM}, base)
    outcome = space.judge("verify", "years/2027", "--submitted", "request", "--json", "-")
    saved = json.loads(outcome.out)
    assert outcome.code == 2
    assert [result["author"] for result in saved["results"]] == ["ada"]
    assert [(item["author"], item["problem"]) for item in saved["unjudged"]] == [("bo", "sum")]
