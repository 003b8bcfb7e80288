"""Which cases a solution gets, in every layout."""

import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workspace import SUM, SUM_CASES, sum_cases

from judge.problem.pairing import pair_files

LAYOUTS = {
    "oj": ("sample-{}.in", "sample-{}.out"),
    "atcoder-tools": ("in_{}.txt", "out_{}.txt"),
    "atcoder": ("in/x_{}.txt", "out/x_{}.txt"),
    "atcoder mirror": ("in/01_random_{}", "out/01_random_{}"),
    "atcoder, suffixes": ("in/{}.in", "out/{}.out"),
    "kattis": ("data/secret/g/{}.in", "data/secret/g/{}.ans"),
    "polygon": ("tests/0{}", "tests/0{}.a"),
    "boi": ("sequence.2-0{}.in", "sequence.2-0{}.sol"),
    "hackerrank": ("input/input0{}.txt", "output/output0{}.txt"),
    "hackerrank upload": ("input00{}.txt", "output00{}.txt"),
    "old usaco": ("I.{}", "O.{}"),
    "word in the middle": ("a.in.{}", "a.out.{}"),
    "word first": ("input.{}.txt", "output.{}.txt"),
    "word and number": ("a_inp{}.txt", "a_ok{}.txt"),
    "number last": ("a.in{}", "a.ans{}"),
    "word glued": ("testinput{}.txt", "testoutput{}.txt"),
    "folder each": ("t{}/input.txt", "t{}/output.txt"),
    "notepad": ("{}.in.txt", "{}.out.txt"),
    "capitals": ("例 {}.IN", "例 {}.Out"),
}
WORDS = ("in", "out")
LITTER = [".DS_Store", "__MACOSX/._1.in", "README.txt", "1.in~", "#1.in#", ".1.in.swp", "a.out"]
LITTER += ["read_input.py", "sol2.cpp", "sol2", "notes-in-english.txt"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_are_read_added_to_and_imported(space, layout):
    given_in, given_out = (f"cases/sum/{form.format(1)}" for form in LAYOUTS[layout])
    space.write({given_in: "1 2", given_out: "3", "sum.py": SUM, "copy.py": SUM, "five": "5"})
    space.write({f"cases/sum/{name}": "junk" for name in LITTER})
    assert space.judge("add", "sum", "--answer", "five", stdin="2 3").code == 0
    assert space.judge("import", "copy", "cases/sum").code == 0
    for result in space.judge("run", "sum.py", "copy.py", "--json", "-").saved["results"]:
        assert [case["verdict"] for case in result["cases"]] == ["AC", "AC"]


@given(
    st.sampled_from(list(LAYOUTS.values())),
    st.sets(st.integers(1, 200), min_size=1, max_size=8),
    st.randoms(use_true_random=False),
)
def test_pairing_finds_each_case_once_in_numeric_order(forms, numbers, rng):
    pairs = [(forms[0].format(number), forms[1].format(number)) for number in sorted(numbers)]
    orphan = forms[1].format(999)
    files = [path for pair in pairs for path in pair] + [orphan]
    rng.shuffle(files)
    pairing = pair_files(files, "here")
    assert [case[1:] for case in pairing.cases] == pairs
    assert pairing.strays == [orphan]


@pytest.mark.parametrize(
    "names",
    ["in_x.txt exp_x.txt", "in.x out.x", "input2.json output2.json", "2.stdin 2.stdout", "t2 t2.a"],
)
def test_any_pair_by_its_word_is_a_case(names):
    assert [case[1:] for case in pair_files(names.split(), "").cases] == [tuple(names.split())]


def test_what_is_taken_for_half_a_case():
    innocent = [
        "sol1.txt",
        "my_out1.txt",
        "notes_in_2024.txt",
        "in.png",
        "out.png",
        "2.interaction",
    ]
    pairing = pair_files(["input_edge.txt", "a.out3", *innocent], "")
    assert (pairing.cases, pairing.strays) == ([("edge", "input_edge.txt", None)], ["a.out3"])


def test_two_answers_to_one_input_are_both_named(space):
    space.write(SUM_CASES | {"cases/sum/1.ans": "4", "sum.py": SUM})
    assert "1.out and 1.ans are both answers" in space.refusal("run", "sum.py")


def test_layouts_may_be_mixed_and_scratch_files_are_no_case(space):
    stems = ("1.{}", "a.{}.2", "{}3.txt", "{}put.txt")
    files = {stem.format(word): "1 2" if word == "in" else "3" for stem in stems for word in WORDS}
    space.write({f"test/{name}": text for name, text in files.items()} | {"x.py": SUM})
    assert names(space.result("x.py")) == ["1", "3", "a.2", "input"]
    shutil.rmtree("test")
    space.write(files)
    assert names(space.result("x.py")) == ["1", "3", "a.2"]


@pytest.mark.parametrize(
    ("solution", "folders", "taken"),
    [
        ("solutions/a.py", ["cases/a", "cases/b"], "cases/a"),
        ("solutions/b/wrong_answer/a.py", ["cases/a", "cases/b"], "cases/b"),
        ("solutions/team/a.py", ["cases/a"], "cases/a"),
        ("solutions/a_b-c.py", ["cases/a", "cases/a_b"], "cases/a_b"),
        ("deep/a.py", ["cases/a", "deep/cases/a"], "deep/cases/a"),
        ("x/main.py", ["cases/a", "x/test"], "x/test"),
        ("main.py", ["tests"], "tests"),
        ("main.py", ["cases"], "cases"),
        ("x/main.py", ["x"], "x"),
        ("../elsewhere/a.py", ["cases/a"], "cases/a"),
    ],
)
def test_lookup_order(space, solution, folders, taken):
    for folder in folders:
        space.write(sum_cases(1, folder))
    outcome = space.write({solution: SUM}).judge("run", solution)
    assert outcome.out.startswith(f"{solution} on {taken} (")
    assert outcome.code == 0


def names(result):
    return [case["name"] for case in result["cases"]]


def test_order_and_selection(space):
    space.write(sum_cases(11) | sum_cases(1, "cases/sum/sample") | {"sum.py": SUM})
    assert names(space.result("sum.py")) == ["sample/1", *map(str, range(1, 12))]
    assert names(space.result("sum.py", "-k", "1")) == ["1"]
    assert names(space.result("sum.py", "-k", "1?", "-k", "sam")) == ["sample/1", "10", "11"]
    assert names(space.result("sum.py", "--cases", "cases/sum/sample/1.in")) == ["sample/1"]


def test_flags_beat_the_settings_which_beat_the_defaults(space):
    space.write(SUM_CASES | {"sum.py": "print(3.01)", "cases/sum/problem.toml": "tolerance = 0.1"})
    assert space.verdict("sum.py") == "AC"
    assert space.verdict("sum.py", "--cases", "cases/sum/1.in") == "AC"
    assert space.verdict("sum.py", "--tolerance", "0") == "WA"


def test_polygon_limits(space):
    limits = "<time-limit>1500</time-limit><memory-limit>268435456</memory-limit>"
    space.write({"tests/01": "1 2", "tests/01.a": "3", "problem.xml": limits, "a.py": SUM})
    result = space.result("a.py")
    assert (result["time_limit"], result["memory_limit"]) == (1.5, 256)


def test_polygons_checker_is_used(space):
    xml = '<assets><checker type="testlib"><source path="files/check.py"/></checker></assets>'
    files = {"problem.xml": f"<problem>{xml}</problem>", "files/check.py": "", "a.py": "print(4)"}
    assert space.write({"tests/01": "1 2", "tests/01.a": "3"} | files).verdict("a.py") == "AC"


def test_a_link_loop_is_walked_once(space):
    space.write(SUM_CASES | {"sum.py": SUM})
    os.symlink(".", "cases/sum/again")
    assert names(space.result("sum.py")) == ["1"]
