"""What an author's solution may import under `verify`, and what stays closed to it."""

import os

import pytest
from class_marks import NOT_JUDGED, TWO_PROBLEMS, WRONG, importing, marks
from pull_requests import submit
from workspace import SUM, SUM_CASES, needs, skip_unless

from judge.process.confinement import can_veil


def test_a_loose_misnamed_file_is_closed_and_named(space):
    files = {"students/eve/sum.py": importing("..", "cy_hw1"), "students/cy_hw1.py": SUM}
    outcome, _, rows = marks(space.write(SUM_CASES | files), "students")
    assert rows["eve"] == ["0", "0"] and "cy_hw1.py: no cases found" in outcome.text


def test_an_author_may_import_their_own_other_solution(space):
    space.write(TWO_PROBLEMS | {"students/ada/sum.py": SUM, "students/ada/two.py": "import sum"})
    assert marks(space, "students")[2] == {"ada": ["1", "1", "2"]}


def test_a_librarys_tests_may_use_the_library(space):
    files = {"src/test/sum.py": importing("../graph", "adding"), "src/graph/adding.py": SUM}
    assert space.write(SUM_CASES | files).judge("verify", "src/test").code == 0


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


LIBRARY = "import sys\nsys.setrecursionlimit(9999)\nTABLE = []\nTABLE.append(3)\ndef go(): print(3)"


@pytest.mark.parametrize(
    ("solution", "module"),
    [
        ("sum/solution.py", "helper"),
        ("sum/solution.py", "utils.io"),
        ("sum_ada.py", "sum_utils"),
        ("sum (1).py", "sum_utils"),
        ("sum.py", "two_utils"),
        ("sum/run.py", "sum"),
        ("sum_main.py", "sum"),
    ],
)
def test_what_only_defines_things_is_a_module_whatever_the_names(space, solution, module):
    path = f"students/ada/{os.path.dirname(solution)}/{module.replace('.', '/')}.py"
    files = {f"students/ada/{solution}": f"from {module} import go\ngo()", path: LIBRARY}
    outcome, _, rows = marks(space.write(TWO_PROBLEMS | files), "students")
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"]}


@needs("node")
def test_so_is_javascript_that_only_exports(space):
    files = {"app.js": "require('./lib').go()", "lib.js": "exports.go = () => console.log(3)"}
    space.write(SUM_CASES | {f"students/ada/sum/{name}": text for name, text in files.items()})
    assert marks(space, "students")[2] == {"ada": ["1", "1"]}


@pytest.mark.parametrize(
    "files",
    [
        {"sum.py": "import two_final", "two_final.py": SUM},
        {"sum_ed.py": "import two_ed", "two_ed.py": SUM},
        {"sum_ed.py": "import two_ed", "two_ed.py": SUM, "two_old.py": SUM},
        {"sum.py": "import two.solution", "two/solution.py": SUM},
        {"sum.py": SUM, "two.py": SUM, "main.py": "import sum, two"},
    ],
)
def test_a_solution_that_its_author_imports_keeps_its_mark(space, files):
    space.write(TWO_PROBLEMS | {f"students/ed/{name}": text for name, text in files.items()})
    assert marks(space, "students")[2] == {"ed": ["1", "1", "2"]}


def test_a_class_without_folders_cannot_import_a_misnamed_solution(space):
    space.write(SUM_CASES | {"students/cy_sum.py": SUM, "students/sum_di.py": "import cy_sum"})
    outcome, _, rows = marks(space, "students")
    assert "students/cy_sum.py: this may be a solution of sum" in outcome.text
    assert rows == {"students/sum_di.py": ["0", "0"]}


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


def test_without_a_class_a_library_needs_no_setting(space):
    own = {"solutions/sum.py": importing("lib", "adding"), "solutions/lib/adding.py": SUM}
    assert space.write(SUM_CASES | own).judge("verify").code == 0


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


C_PARTS = {"add.h": "int add(void);", "add.c": "int add(void) { return 3; }"}
C_CALLER = '#include <stdio.h>\n#include "{}"\nint main() {{ printf("%d", add()); }}'


@needs("gcc")
def test_an_included_source_is_not_linked_as_well(space):
    files = {"main.c": C_CALLER.format("add.c"), "add.c": C_PARTS["add.c"]}
    space.write(SUM_CASES | {f"students/ada/sum/{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space, "students")
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"]}


@needs("gcc")
@pytest.mark.parametrize(
    ("folder", "mains", "advice"),
    [("", ["sum.c"], "move that program's files"), ("sum/", ["main.c", "test.c"], "files alone")],
)
def test_a_program_whose_parts_are_unclear_is_not_given_zero(space, folder, mains, advice):
    files = C_PARTS | dict.fromkeys(mains, C_CALLER.format("add.h"))
    space.write(SUM_CASES | {f"students/ada/{folder}{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space, "students")
    assert advice in outcome.text
    assert rows == {"ada": [NOT_JUDGED, NOT_JUDGED]}


@needs("javac")
def test_a_java_helper_may_test_itself(space):
    main = "public static void main(String[] words) {{ System.out.println({}); }}"
    files = {
        "Main.java": f"public class Main {{ {main.format('Util.add()')} }}",
        "Util.java": f"public class Util {{ static int add() {{ return 3; }} {main.format(0)} }}",
    }
    space.write(SUM_CASES | {f"students/ada/sum/{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space, "students")
    assert outcome.code == 0
    assert rows == {"ada": ["1", "1"]}


@needs("git")
@needs("node")
def test_a_submitted_manifest_brings_in_the_solutions_beneath_it(space):
    base = SUM_CASES | {"solutions/ada/sum.js": "require('fs'); console.log(3)"}
    submit(space, {"solutions/ada/package.json": '{"type": "module"}'}, base)
    assert marks(space, "--submitted", "request")[2] == {"ada": ["0", "0"]}


@needs("git")
def test_a_submitted_change_to_a_shared_library_is_explained(space):
    base = SUM_CASES | {"solutions/lib/adding.py": SUM, "judge.toml": 'exclude = ["solutions/lib"]'}
    submit(space, {"solutions/lib/adding.py": WRONG}, base)
    assert "cannot change a shared library" in space.refusal("verify", "--submitted", "request")


def test_files_that_only_import_each_other_are_judged(space):
    files = {"sum/a.py": "import b", "sum/b.py": "import a", "two.py": SUM}
    space.write(TWO_PROBLEMS | {f"students/ada/{name}": text for name, text in files.items()})
    assert marks(space, "students")[2] == {"ada": ["0", "1", "1"]}


def test_looking_at_a_module_prints_none_of_its_warnings(space):
    files = {"sum.py": "import sum_words\nprint(3)", "sum_words.py": "DIGIT = '\\d'"}
    space.write(SUM_CASES | {f"students/ada/{name}": text for name, text in files.items()})
    outcome, _, rows = marks(space, "students")
    assert rows == {"ada": ["1", "1"]}
    assert "SyntaxWarning" not in outcome.text
