"""Whose a solution is, going by its folders."""

import pytest
from class_marks import TWO_PROBLEMS, WRONG, importing, marks
from workspace import SUM, SUM_CASES, sum_cases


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


def test_the_marks_name_what_has_no_author(space):
    space.write(SUM_CASES | {"solutions/sum/ada.py": SUM, "solutions/sum/cy/main.py": SUM})
    assert "no author's folder: solutions/sum/ada.py" in marks(space)[0].text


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


def test_a_student_may_be_called_bin(space):
    assert marks(space.write(SUM_CASES | {"solutions/bin/sum.py": SUM}))[2] == {"bin": ["1", "1"]}


def test_namesakes_stay_apart_once_two_classes_are_seen_to_differ(space):
    names = ("mon/ada/sum.py", "fri/ada/sum.zip", "mon/bo/sum.py", "fri/bo/two.py")
    rows = marks(space.write(TWO_PROBLEMS | dict.fromkeys(names, SUM)), "mon", "fri")[2]
    assert list(rows) == ["fri/ada", "fri/bo", "mon/ada", "mon/bo"]


def test_a_student_who_is_called_like_a_problem_is_named(space):
    space.write(TWO_PROBLEMS | {"students/ada/sum.py": SUM, "students/two/sum.py": SUM})
    assert "students/two/sum.py: this is named for sum" in space.refusal("verify", "students")


def test_two_spellings_that_look_alike_are_one_author(space):
    names = ("sum/Jos\xe9/main.py", "two/Jose\u0301 /main.py")
    space.write(TWO_PROBLEMS | {f"students/{name}": SUM for name in names})
    assert marks(space, "students")[2] == {"Jos\xe9": ["1", "1", "2"]}


@pytest.mark.parametrize(
    ("names", "verified", "note"),
    [
        ("s/week1/ada/sum.py s/week1/bo/sum.py", "s", "s/week1: this counts as one author"),
        (
            "mon/ada/sum.py fri/ada/two.py",
            "mon fri",
            "ada: a name in several classes is taken for one",
        ),
        ("s/week1/sum/ada.py s/week1/sum/bo.py", "s", "s/week1: this counts as one author"),
        ("s/late/sum_cy.py s/late/sum_di.py", "s", "s/late: this counts as one author"),
        ("s/sum/Ada/main.py s/two/ada/main.py", "s", "Ada, ada: these differ only in case"),
        ("mon/ada/sum.py fri/ada/sum.py", "mon fri", "is taken for different people"),
    ],
)
def test_a_guess_at_who_is_who_is_shown(space, names, verified, note):
    space.write(TWO_PROBLEMS | dict.fromkeys(names.split(), SUM))
    assert note in space.judge("verify", *verified.split()).text


def test_contests_with_their_own_cases_are_no_class(space):
    files = {"lib/adding.py": SUM, "notes/todo.txt": "", "judge.toml": ""}
    for contest in ("abc100", "abc102"):
        files |= sum_cases(1, f"{contest}/a/test")
        files[f"{contest}/a/main.py"] = importing("../../lib", "adding")
    assert "2 of 2 solutions as expected" in space.write(files).judge("verify", ".").text
    assert space.judge("verify", ".").code == 0
