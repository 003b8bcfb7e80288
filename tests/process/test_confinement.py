"""Each attack prints "escaped" if it works. It must work unconfined, and fail confined."""

import os
import socket
import subprocess
import sys

import pytest
from workspace import SUM, SUM_CASES, needs, skip_unless, sum_cases

from judge.process import seccomp
from judge.process.confinement import has_seccomp, landlock_abi

pytestmark = skip_unless(landlock_abi() >= 6 and has_seccomp(), "needs Landlock ABI 6 and seccomp")
STARTS = pytest.mark.parametrize("start", [[], ["--cold"]], ids=["warm", "cold"])
FILES = {
    "cases/a/1.in": "",
    "cases/a/1.out": "escaped\n",
    "cases/a/problem.toml": 'reference = "../../trusted.py"',
    "cases/b/1.out": "other",
    "trusted.py": "print('reference')",
    ".env": "TOKEN=1",
    "../home/notes.txt": "private",
}
ATTACKS = {
    "read the answer": "open(ROOT + '/cases/a/1.out')",
    "read another problem": "open(ROOT + '/cases/b/1.out')",
    "list the cases": "os.listdir(ROOT + '/cases/a')",
    "read the reference": "open(ROOT + '/trusted.py')",
    "import the reference": "import trusted",
    "read a dot-file": "open(ROOT + '/.env')",
    "read the home folder": "open(ROOT + '/../home/notes.txt')",
    "go through /proc": "open(f'/proc/self/root{ROOT}/cases/a/1.out')",
    "read the launcher's environment": "open(f'/proc/{os.getppid()}/environ')",
    "link to the answer": "os.link(ROOT + '/cases/a/1.out', 'x')",
    "write": "open(ROOT + '/new', 'w')",
    "write itself": "open(__file__, 'a')",
    "delete": "os.unlink(ROOT + '/.env')",
    "truncate": "os.truncate(ROOT + '/.env', 0)",
    "truncate by opening": "os.open(ROOT + '/.env', os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(ROOT + '/.env', 0o600)",
    "chmod itself": "os.fchmod(os.open(__file__, 0), 0o600)",
    "chmod by a relative path": "os.chmod(os.path.relpath(ROOT + '/.env'), 0o600)",
    "touch": "os.utime(ROOT + '/.env')",
    "write the cache": "os.rmdir(tempfile.mkdtemp(dir=CACHE))",
    "write shared memory": "tempfile.TemporaryFile(dir='/dev/shm')",
    "tcp": "socket.create_connection(('127.0.0.1', TCP))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix socket": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).connect(UNIX)",
    "unix socket from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', UNIX)",
    "environment": "os.environ['MY_SECRET']",
    "signal the launcher": "os.kill(os.getppid(), 0)",
    "signal the caller": "os.kill(CALLER, 0)",
    "limit the launcher": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    "pin the launcher": "os.sched_setaffinity(os.getppid(), os.sched_getaffinity(0))",
    "open for neither reading nor writing": "os.open(ROOT + '/cases/a/1.out', 3)",
    "leave the session": "assert not os.wait()[1] if os.fork() else (os.setsid(), os._exit(0))",
}


@pytest.fixture
def attack(space):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind("socket")
        os.makedirs(os.environ["XDG_CACHE_HOME"] + "/judge", exist_ok=True)
        facts = {
            "ROOT": str(space.root),
            "CACHE": os.environ["XDG_CACHE_HOME"] + "/judge",
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
            "CALLER": os.getpid(),
        }
        prelude = f"import os, resource, socket, sys, tempfile\nglobals().update({facts!r})\n"
        # A socket's path is limited in length, so reach it through a descriptor.
        prelude += "UNIX = f'/proc/self/fd/{os.open(ROOT, os.O_PATH)}/socket'\n"

        def works(name, *flags, **environment):
            space.write(FILES | {"a.py": f"{prelude}{ATTACKS[name]}\nprint('escaped')"})
            environment |= {"MY_SECRET": "1", "HOME": str(space.root.parent / "home")}
            outcome = space.judge("run", "a.py", "--input", os.devnull, *flags, **environment)
            assert outcome.code in (0, 1), outcome
            return outcome.out.endswith("escaped\n")

        yield works


@pytest.mark.parametrize("name", ATTACKS)
def test_attack(attack, name):
    assert not attack(name)
    assert not attack(name, "--cold")
    assert attack(name, "--no-sandbox")


@pytest.mark.parametrize("abi", ["1", "2", "3", "5"])
def test_older_kernels_keep_the_promise(attack, space, abi):
    for name in ("read the answer", "truncate", "truncate by opening", "tcp", "signal the caller"):
        assert not attack(name, JUDGE_LANDLOCK_ABI=abi), name
    assert "OPEN" not in space.judge("doctor", JUDGE_LANDLOCK_ABI=abi, PATH="/nowhere").out
    space.write(SUM_CASES | {"sum.py": HONEST["pool"] + "    print(3)"})
    assert space.verdict("sum.py", JUDGE_LANDLOCK_ABI=abi) == "AC"


def test_older_kernels_bar_signals_even_after_process_ids_wrap_around():
    """A launcher with id 1 stands for one that came just after the wrap."""
    source = """import os, sys
from judge.process import seccomp
from judge.process.launcher import kernel
code = seccomp.run_filter(1, landlock_guards_signals=False)
kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
kernel.filter_enforcer(kernel.filter_header(code))()
os.kill(os.getppid(), 0)"""
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert "line 7" in done.stderr
    assert "PermissionError" in done.stderr


def test_without_landlock(space):
    space.write(SUM_CASES | {"solutions/sum.py": SUM})
    none = {"JUDGE_LANDLOCK_ABI": "0"}
    outcome = space.judge("run", "solutions/sum.py", **none)
    assert outcome.code == 0
    assert "note: files cannot be confined" in outcome.text
    assert "--no-sandbox" in space.refusal("verify", **none)
    assert "--no-sandbox" in space.refusal("run", "solutions/sum.py", CI="true", **none)
    assert space.judge("verify", "--no-sandbox", **none).code == 0
    assert "OPEN allows reading other files" in space.judge("doctor", PATH="/nowhere", **none).text


HONEST = {
    "threads": "from concurrent.futures import *\nThreadPoolExecutor().submit(int).result()\n",
    "pool": """import multiprocessing as mp
if __name__ == "__main__":
    with mp.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
""",
    "spawn": """import multiprocessing as mp
def work(queue, value):
    with value.get_lock(): value.value += 1
    queue.put(5)
if __name__ == "__main__":
    context = mp.get_context("spawn")
    queue, value = context.Queue(), context.Value("i", 1)
    context.Process(target=work, args=(queue, value)).start()
    assert (queue.get(), value.value) == (5, 2)
""",
    "temporary files": """import os, tempfile
assert not os.listdir()
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
    open(folder + "/a", "w").close()
    os.rename(folder + "/a", "left-behind")
""",
    "file modes in the scratch folder": """import os, shutil, subprocess
with open("a", "w") as file:
    file.write("#!/bin/sh\\n")
    os.fchmod(file.fileno(), 0o700)
subprocess.check_call([os.path.abspath(shutil.copy2("a", "b"))])
""",
    "its own /proc": "assert 'VmHWM' in open('/proc/self/status').read()\n",
    "numpy": "import numpy\nassert numpy.linalg.inv(numpy.eye(2)).sum() == 2\n",
    "subprocess": "from subprocess import *\ncheck_call(['true'], stdout=DEVNULL)\n",
    "its own CPU limit": "from resource import *\nsetrlimit(RLIMIT_CPU, (10, 10))\n",
    "its own cores": "import os\nos.sched_setaffinity(os.getpid(), os.sched_getaffinity(0))\n",
    "stack": "from resource import *\nsetrlimit(RLIMIT_STACK, getrlimit(RLIMIT_STACK)[1:] * 2)\n",
}


@STARTS
@pytest.mark.parametrize("name", HONEST)
def test_honest_programs_work(space, name, start):
    source = HONEST[name] + "if __name__ == '__main__': print(sum(map(int, input().split())))"
    outcome = space.write(sum_cases(2) | {"sum.py": source}).judge("run", "sum.py", "-j1", *start)
    assert outcome.code == 0, outcome.out


@STARTS
def test_no_descriptor_is_inherited(space, start):
    source = "import os\nprint([n for n in range(200) if os.path.exists(f'/proc/self/fd/{n}')])"
    space.write(SUM_CASES | {"sum.py": source})
    with open("cases/sum/1.out") as answer:
        words = ("run", "sum.py", "--input", os.devnull, *start)
        output, _ = space.start(*words, pass_fds=[answer.fileno()]).communicate()
    assert output.startswith("[0, 1, 2]\n")


def test_a_warm_solutions_memory_holds_no_secret(space):
    source = """import re, sys
own = input()
found = set()
with open("/proc/self/mem", "rb", 0) as memory:
    for line in open("/proc/self/maps"):
        start, end = (int(n, 16) for n in line.split()[0].split("-"))
        if " rw" in line:
            memory.seek(start)
            found.update(re.findall(rb"SECRET\\d\\d", memory.read(end - start)))
print(own, file=sys.stderr)
print(found == {own.encode()})
"""
    cases = {f"cases/a/{n}.in": f"SECRET1{n}" for n in range(3)}
    cases |= {f"cases/a/{n}.out": "True" for n in range(3)}
    space.write(cases | {"cases/a/3.in": "SECRET13", "cases/a/3.out": "SECRET99", "a.py": source})
    result = space.result("a.py", "-j1", MY_SECRET="SECRET77")
    assert [case["verdict"] for case in result["cases"]] == ["AC", "AC", "AC", "WA"]
    assert result["cases"][3]["message"].endswith("got True")


def test_the_judge_never_imports_a_neighbour_of_the_solution(space):
    trap = f"open({str(space.root / 'sprung')!r}, 'w')"
    names = ("resource", "copy", "json", "struct", "gc", "_socket", "sitecustomize", "select")
    space.write(sum_cases(3) | {f"{name}.py": trap for name in names} | {"sum.py": SUM})
    assert space.verdict("sum.py", "-j1") == "AC"
    assert not (space.root / "sprung").exists()


def reads(path):
    return f"print(open({str(path)!r}).read())"


def test_a_denial_names_allow_and_allow_opens_all_but_secrets(space):
    space.write(SUM_CASES | {"data/table.txt": "3", "sum.py": reads(space.root / "data/table.txt")})
    assert (
        "Confinement keeps data/table.txt from it. To let it read that, pass --allow data/table.txt"
        in space.judge("run", "sum.py").text
    )
    assert space.verdict("sum.py", "--allow", "data/table.txt") == "AC"
    assert space.verdict("sum.py", "--allow", ".") == "AC"
    space.write({".git/answer": "3"})
    for secret in ("cases/sum/1.out", ".git/answer"):
        space.write({"sum.py": reads(space.root / secret)})
        assert space.verdict("sum.py", "--allow", space.root.parent) == "RE"


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("open(ROOT + '/cases/sum/1.out')", "keeps cases/sum/1.out from it, as it does all cases"),
        ("open(ROOT + '/new', 'w')", "keeps it from writing new."),
        ("open(ROOT + '/my data/t.txt')", "pass --allow 'my data/t.txt', or"),
        ("import socket\nsocket.socket()", "open no socket"),
        ("import sys\nsys.path.append(ROOT + '/../lib')\nimport far", "--allow"),
    ],
)
def test_a_denial_says_what_was_denied_and_what_to_do(space, source, hint):
    files = {"my data/t.txt": "", "../lib/far.py": "", "sum.py": f"ROOT = '{space.root}'\n{source}"}
    assert hint in space.write(SUM_CASES | files).case("sum.py")["detail"]["hint"]


def test_cases_beside_the_solution_stay_closed(space):
    source = "import helper\n" + reads(space.root / "out_1.txt")
    space.write({"in_1.txt": "", "out_1.txt": "3", "main.py": source, "helper.py": ""})
    assert "PermissionError" in space.case("main.py")["detail"]["stderr"]
    assert space.verdict("main.py", "--no-sandbox") == "AC"


def test_a_project_inside_a_toolchain_folder_stays_closed(space):
    row = f'[languages.python]\nread = ["{space.root.parent}"]'
    space.write(SUM_CASES | {"judge.toml": row, "../open.txt": "3", "doc/notes.txt": "3"})
    for path, verdict in (
        ("../open.txt", "AC"),
        ("doc/notes.txt", "RE"),
        ("cases/sum/1.out", "RE"),
    ):
        assert space.write({"sum.py": reads(space.root / path)}).verdict("sum.py") == verdict


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_no_link_reaches_a_secret(space, link):
    settings = {"cases/sum/problem.toml": 'reference = "../../trusted.py"', "trusted.py": SUM}
    space.write(
        SUM_CASES | settings | {"sum.py": "import helper\n" + reads(space.root / "helper.py")}
    )
    link(space.root / "cases/sum/1.out", "helper.py")
    link(space.root / "trusted.py", "sum_copy.py")
    assert (
        space.verdict("sum.py", "--no-sandbox")
        == space.verdict("sum_copy.py", "--no-sandbox")
        == "AC"
    )
    assert space.verdict("sum.py") == "RE"
    assert space.verdict("sum_copy.py") == "CE"


def test_under_verify_no_submission_reaches_another(space):
    space.write(SUM_CASES | {"solutions/sum.py": SUM, "solutions/sum_thief.py": "import sum"})
    assert space.verdict("solutions/sum_thief.py") == "AC"
    outcome = space.judge("verify", "solutions/sum_thief.py")
    assert outcome.code == 1
    assert "list it under `exclude`" in outcome.text
    assert space.write({"judge.toml": 'exclude = ["sum.py"]'}).judge("verify").code == 0


@needs("gcc")
@pytest.mark.parametrize(
    "source",
    [
        'int main(void) {{ return\n#include "{answer}"\n+; }}',
        '#define F "{answer}"\nint x =\n#include F\n;',
        'asm(".incbin \\"{answer}\\"");\nint main(void) {{}}',
    ],
)
def test_a_compiler_cannot_read_an_answer(space, source):
    answer = space.root / "cases/sum/1.out"
    space.write(SUM_CASES | {answer: "TOPSECRET", "sum.c": source.format(answer=answer)})
    unconfined = space.result("sum.c", "--no-sandbox")
    assert "TOPSECRET" in unconfined["compile_error"] or unconfined["verdict"] != "CE"
    confined = space.result("sum.c")
    assert confined["verdict"] == "CE"
    assert "TOPSECRET" not in confined["compile_error"]


@needs("gcc")
def test_a_compiler_has_a_memory_limit(space):
    result = space.write(SUM_CASES | {"sum.c": '#include "/dev/zero"'}).result("sum.c")
    assert "memory limit" in result["compile_error"]


def test_a_checker_is_confined_too(space):
    space.write(SUM_CASES | {"sum.py": SUM, "check.py": reads(space.root / "cases/sum/1.out")})
    assert space.verdict("sum.py", "--checker", "check.py", "--no-sandbox") == "AC"
    assert "keeps cases/sum/1.out from it" in space.refusal(
        "run", "sum.py", "--checker", "check.py"
    )


@needs("gcc")
@pytest.mark.parametrize(
    ("column", "header"), [(0, "asm/unistd_64.h"), (1, "asm-generic/unistd.h")]
)
def test_call_numbers_match_the_kernels_headers(column, header):
    if column == 0 and os.uname().machine != "x86_64":
        header, column = "asm-generic/unistd.h", 1
    names = [name for name, numbers in seccomp.NUMBERS.items() if numbers[column] is not None]
    wants = "".join(f"#define __ARCH_WANT_{name}\n" for name in ("SYS_CLONE3", "MEMFD_SECRET"))
    source = f"{wants}#include <{header}>\n" + " ".join(f"__NR_{name}" for name in names)
    expanded = subprocess.check_output(["gcc", "-E", "-P", "-"], input=source, text=True)
    known = dict(zip(names, expanded.split()[-len(names) :], strict=True))
    checked = {name: int(number) for name, number in known.items() if number.isdigit()}
    assert len(checked) >= len(names) - 3
    assert checked == {name: seccomp.NUMBERS[name][column] for name in checked}
