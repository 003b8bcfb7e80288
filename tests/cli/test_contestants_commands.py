"""What a contestant types, and sees."""

import os
import signal

from workspace import SUM, SUM_CASES, needs, sum_cases

TOML = "cases/sum/problem.toml"
TWO_PROBLEMS = sum_cases(1, "cases/abc1_a") | sum_cases(1, "cases/abc1_b")


def saved_in_order(space, files):
    for second, (name, text) in enumerate(files.items()):
        space.write({name: text})
        os.utime(name, (second, second))


def test_run_takes_the_solution_saved_last_or_a_problems_name(space):
    files = {"abc1_a.py": "import part", "abc1_b.py": SUM, "part.py": SUM, "notes.py": ""}
    saved_in_order(space.write(TWO_PROBLEMS), files)
    bare = space.judge("run")
    assert bare.code == 0
    assert bare.out.split()[0] == "abc1_a.py"
    assert "notes.py was saved later, but has no cases" in bare.err
    assert [space.judge("run", name).out.split()[0] for name in ("abc1_b", "b")] == [
        "abc1_b.py"
    ] * 2


def test_watching_a_folder_judges_whichever_solution_is_saved(space):
    with space.write(TWO_PROBLEMS).terminal("run", "--watch", NO_COLOR="1") as terminal:
        assert "no solution here" in terminal.read(until="watching")
        for name in ("abc1_a.py", "new/abc1_b.py", "abc1_a.py"):
            space.write({name: SUM + "import sys\nprint('noted', file=sys.stderr)"})
            printed = terminal.read(until="1 of 1 case passed")
            assert f"{name} on cases/" in printed
            assert "noted" in printed
        terminal.process.send_signal(signal.SIGINT)


def test_add_in_a_problems_folder_needs_no_name(space):
    space.write(TWO_PROBLEMS | {"cases/abc1_b/five": "5", "cases/abc1_b/given": "1 4"})
    assert space.judge("add", "--answer", "five", stdin="2 3", cwd="cases/abc1_b").code == 0
    assert space.judge("add", "given", "--answer", "five", cwd="cases/abc1_b").code == 0
    assert space.read("cases/abc1_b/case-2.in") == "1 4\n"
    assert "holds several problems" in space.refusal("add", stdin="2 3")


def test_personal_settings_lie_beneath_the_projects_and_ci_ignores_them(space):
    personal = 'allow = ["data"]\n[languages.python]\ntemplate = "mine.py"'
    source = f"print(open({str(space.root.parent / 'home/judge/data/x')!r}).read())"
    files = {"judge.toml": personal, "mine.py": source, "data/x": "3"}
    space.write(SUM_CASES | {f"../home/judge/{name}": text for name, text in files.items()})
    home = {"XDG_CONFIG_HOME": str(space.root.parent / "home")}
    space.judge("new", "sum", **home)
    assert space.verdict("solutions/sum.py", **home) == "AC"
    assert space.verdict("solutions/sum.py", CI="1", **home) == "RE"
    space.write({"judge.toml": '[languages.python]\ntemplate = "ours.py"', "ours.py": "# ours"})
    space.judge("new", "two", **home)
    assert space.read("solutions/two.py") == "# ours"


GUESSER = """low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    reply = input()
    low, high = {"<": (low, middle - 1), "=": (middle, middle), ">": (middle + 1, high)}[reply]
print("!", low)"""


def test_new_writes_helpers_that_work(space):
    space.write({"cases/a/1.in": "", "cases/a/1.out": "1 2", "cases/a/problem.toml": "# mine"})
    space.judge("new", "a", "--checker")
    space.judge("new", "b", "--interactor")
    assert space.read("cases/a/problem.toml").endswith("# mine")
    assert space.write({"a.py": "print(2, 1)"}).verdict("a.py") == "AC"
    assert space.write({"cases/b/1.in": "777", "b.py": GUESSER}).verdict("b.py") == "AC"


def test_new_helpers_lead_on_to_a_command_that_works(space):
    space.write({"cases/p/1.in": "", "cases/p/1.out": "1", "solutions/p.cpp": "int main() {}"})
    assert space.judge("new", "p", "--checker").out.endswith("judge run solutions/p.cpp\n")
    space.write({"cases/q/1.in": "", "cases/q/1.out": "1"})
    assert space.judge("new", "q", "--interactor").out.endswith("judge new q\n")
    assert "wrote solutions/q.py" in space.judge("new", "q").out


def test_the_user_can_play_the_interactor(space):
    space.write({"cases/b/sample-1.interaction": "", "b.py": GUESSER})
    with space.terminal("run", "b.py", "--input", "-") as terminal:
        terminal.read(until="you are the judge")
        for typed, printed in (("3\r", "? 2"), (">\r", "! 3")):
            terminal.type(typed)
            assert printed in terminal.read(until=printed)
        assert terminal.process.wait(10) == 0


def test_an_input_without_an_answer_is_run_and_blocks_nothing(space):
    space.write(SUM_CASES | {"cases/sum/mine.in": "40 2", "sum.py": SUM})
    printed = space.refusal("run", "sum.py")
    assert "Not judged: mine has no answer input 40 2 output 42" in printed
    assert "1 of 2 cases passed (1 not judged)" in printed


@needs("gcc")
def test_a_macro_can_be_defined(space):
    source = '#include <stdio.h>\nint main(void) {\n#ifdef LOCAL\nputs("3");\n#endif\n}'
    space.write(SUM_CASES | {"sum.c": source})
    assert (space.verdict("sum.c"), space.verdict("sum.c", "-D", "LOCAL")) == ("WA", "AC")


def test_a_problem_that_uses_files(space):
    by_files = "print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))"
    settings = 'input_file = "a.in"\noutput_file = "a.out"'
    space.write(SUM_CASES | {TOML: settings, "sum.py": by_files, "sum_b.py": "print(3)"})
    assert space.judge("add", "sum", "--against", "sum.py", stdin="4 4").text.endswith(" 8")
    assert space.verdict("sum.py") == "AC"
    assert "must read a.in and write a.out" in space.case("sum_b.py")["detail"]["hint"]
