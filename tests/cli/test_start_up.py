"""What the command imports as it starts."""

from workspace import SUM, sum_cases

PROJECT = sum_cases(3) | {"solutions/sum.py": SUM}


def test_a_plain_run_imports_nothing_heavy(space):
    listing = space.write(PROJECT).judge("run", "solutions/sum.py", PYTHONPROFILEIMPORTTIME="1").err
    imported = {line.split()[-1] for line in listing.splitlines()}
    assert "click" in imported
    libraries = {"rich", "yaml", "msgspec", "watchfiles", "tomllib"}
    assert not imported & {*libraries, "judge.search", "judge.formats"}


def test_python_dash_m_imports_no_solution_in_place_of_a_standard_module(space):
    impostors = dict.fromkeys(("copy.py", "random.py", "json.py"), "raise SystemExit(7)")
    space.write(PROJECT | impostors)
    with space.start("run", "solutions/sum.py", "--json", "-") as process:
        assert '"verdict": "AC"' in process.stdout.read()
