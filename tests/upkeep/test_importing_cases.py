import io
import os
import stat
import warnings
import zipfile

import pytest
from workspace import ASCII_LOCALE, GRID, SUM_CASES

PAIR = {"1.in": "5 5\n", "1.out": "10\n"}


def zipped(files, link=None):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, text in files.items() if isinstance(files, dict) else files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK if name == link else stat.S_IFREG) << 16
            archive.writestr(entry, text)
    return buffer.getvalue()


def test_a_zip_is_unwrapped_and_importing_twice_changes_nothing(space):
    files = {
        "abc/C/in/例 1.txt": "a",
        "abc\\C\\out\\例 1.txt": "b",
        "__MACOSX/abc/._C": "",
        "README": "",
    }
    space.write({"c.zip": zipped(files)})
    assert "wrote 1 case to cases/c" in space.judge("import", "c", "c.zip").text
    assert "1 were there already" in space.judge("import", "c", "c.zip").text
    assert sorted(space.snapshot()) == ["c.zip", "cases/c/例 1.in", "cases/c/例 1.out"]


def test_a_secret_group_stays_one(space):
    space.write({"c.zip": zipped({"data/secret/1.in": "a", "data/secret/1.ans": "b"})})
    space.judge("import", "c", "c.zip")
    assert space.read("cases/c/secret/1.out") == "b"


def claiming_size(archive, size):
    at = archive.index(b"PK\x01\x02") + 24
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]


@pytest.mark.parametrize(
    ("archive", "message"),
    [
        (zipped(PAIR | {"../2.in": ""}), "leads out of the folder"),
        (zipped(PAIR | {"/2.in": ""}), "leads out of the folder"),
        (zipped(PAIR, link="1.in"), "is a link"),
        (zipped([*PAIR.items(), ("1.in", "")]), "occurs twice"),
        (zipped(PAIR | {"2.out": ""}), "has no partner"),
        (zipped({"0.in": "0 0", "0.out": "0"} | PAIR), "cases/sum/1.in exists"),
        (zipped({"2.in": "", "2.out": b"\xff"}), "a.zip/2.out: this file is not UTF-8"),
        (zipped({"notes.pdf": ""}), "no cases here"),
        (claiming_size(zipped(PAIR), 2 << 30), "at most 1 GiB"),
        (zipped(PAIR).replace(b"5 5", b"6 6"), "cannot be read as a zip"),
        (b"not a zip", "cannot be read as a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_all_or_nothing(space, archive, message):
    before = space.write(SUM_CASES | {"a.zip": archive}).snapshot()
    assert message in space.refusal("import", "sum", "a.zip")
    assert space.snapshot() == before
    assert os.listdir("cases") == ["sum"]


def test_force_replaces(space):
    space.write(SUM_CASES | {"a.zip": zipped(PAIR)})
    assert space.judge("import", "sum", "a.zip", "--force").code == 0
    assert space.read("cases/sum/1.out") == "10\n"


def test_a_replaced_input_does_not_keep_the_old_answer(space):
    space.write(SUM_CASES | {"new/1.in": "7 7"}).judge("import", "sum", "new", "--force")
    assert os.listdir("cases/sum") == ["1.in"]


def test_names_collide_by_case_and_not_by_path(space):
    space.write({"cases/a/in/1.txt": "", "cases/a/out/1.txt": "", "a.zip": zipped(PAIR)})
    assert "cases/a/in/1.txt exists" in space.refusal("import", "a", "a.zip")


def test_a_folder_is_checked_against_the_grid_and_for_links(space):
    space.write({"cases/maze/problem.toml": GRID, "new/1.in": "1 2\nSS", "new/1.out": ""})
    assert "new/1.in:2:2: a second 'S'" in space.refusal("import", "maze", "new")
    os.symlink("1.in", "new/2.in")
    assert "holds a link" in space.refusal("import", "maze", "new")


@pytest.mark.parametrize("name", ["main.py", "."])
def test_a_solution_or_its_folder_names_the_problem(space, name):
    space.write({"main.py": "print(3)", "../more/a.in": "1 2", "../more/a.out": "3"})
    space.write({"../more/b.in": "2 1"})
    assert "judge add main.py --missing" in space.judge("import", name, "../more").text
    assert {"test/a.in", "test/a.out", "test/b.in"} <= set(space.snapshot())


def test_a_zip_keeps_a_name_that_the_locale_cannot_spell(space):
    with zipfile.ZipFile(space.root / "a.zip", "w") as archive:
        archive.writestr("例1.in", "1")
        archive.writestr("例1.out", "2")
    outcome = space.judge("import", "a", "a.zip", **ASCII_LOCALE)
    assert outcome.code == 0, outcome
    assert space.read("cases/a/例1.out") == "2"
