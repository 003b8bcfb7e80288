"""Nothing outlives a run, and a failure of the judge is never charged to the solution."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from workspace import JUDGE, SUM, SUM_CASES, processes_in, sum_cases, wait_until

DAEMON = """import contextlib, os, time
if not os.fork():
    with contextlib.suppress(OSError): os.setsid()
    if not os.fork(): time.sleep(20)
    os._exit(0)
os.wait()
"""


@pytest.mark.parametrize("flags", [[], ["--cold"], ["--no-sandbox"]])
def test_nothing_outlives_its_case(space, flags):
    assert space.write(SUM_CASES | {"sum.py": DAEMON + SUM}).verdict("sum.py", *flags) == "AC"
    assert not processes_in(space.temporary)


def sleeping_judge(space):
    space.write(SUM_CASES | {"sum.py": DAEMON + "open('ready', 'w')\ntime.sleep(20)"})
    judge = space.start("run", "sum.py", "--time-limit", "30")
    wait_until(lambda: list(space.temporary.glob("*/ready")))
    return judge


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_nothing(space, number):
    with sleeping_judge(space) as judge:
        judge.send_signal(number)
        output, _ = judge.communicate(timeout=10)
    assert judge.returncode == 130, output
    assert "Traceback" not in output
    assert not processes_in(space.temporary)
    assert not os.listdir(space.temporary)


def test_a_killed_judge_leaves_nothing(space):
    with sleeping_judge(space) as judge:
        judge.kill()
    wait_until(lambda: not processes_in(space.temporary) and not os.listdir(space.temporary), 10)


def test_killing_the_launchers_too_leaves_nothing_after_the_next_command(space):
    with sleeping_judge(space) as judge:
        (launcher,) = (pid for pid in processes_in(space.temporary) if os.getsid(pid) == pid)
        (folder,) = os.listdir(space.temporary)
        assert space.write({"sum_b.py": SUM}).verdict("sum_b.py") == "AC"
        assert os.listdir(space.temporary) == [folder]
        os.kill(launcher, signal.SIGSTOP)
        judge.kill()
        os.kill(launcher, signal.SIGKILL)
    wait_until(lambda: not processes_in(space.temporary), 10)
    assert os.listdir(space.temporary) == [folder]
    assert space.verdict("sum_b.py") == "AC"
    assert not os.listdir(space.temporary)


def test_a_run_that_ends_while_its_launcher_is_kept_waiting_is_no_tle(space):
    source = "import time\nopen('ready', 'w')\ntime.sleep(0.3)\nprint(3)"
    space.write(SUM_CASES | {"sum.py": source})
    with space.start("run", "sum.py", "--time-limit", "0.1", "--json", "-") as judge:
        wait_until(lambda: list(space.temporary.glob("*/ready")))
        (launcher,) = (pid for pid in processes_in(space.temporary) if os.getsid(pid) == pid)
        os.kill(launcher, signal.SIGSTOP)
        time.sleep(1.4)
        os.kill(launcher, signal.SIGCONT)
        output, _ = judge.communicate(timeout=10)
    assert judge.returncode == 0, output
    assert "TLE" not in output


def test_a_dead_launcher_is_the_judges_fault(space):
    with sleeping_judge(space) as judge:
        (launcher,) = (pid for pid in processes_in(space.temporary) if os.getsid(pid) == pid)
        os.kill(launcher, signal.SIGKILL)
        output, _ = judge.communicate(timeout=10)
    assert judge.returncode == 2, output
    assert "JE on 1: the judge's launcher process died" in output
    wait_until(lambda: not processes_in(space.temporary), 10)
    assert not os.listdir(space.temporary)


def test_a_full_disk_is_the_judges_fault(space, monkeypatch):
    from judge import api

    real = os.statvfs(".")
    monkeypatch.setattr(os, "statvfs", lambda path: os.statvfs_result((*real[:3], 0, 0, *real[5:])))
    space.write(SUM_CASES | {"sum.py": "raise OSError(28, 'No space left on device')"})
    (case,) = api.run("sum.py").results[0].cases
    assert case.verdict == "JE"
    assert "the disk is full" in case.message


def test_a_missing_temporary_folder_is_the_judges_fault(space):
    space.write(SUM_CASES | {"sum.py": SUM})
    assert "TMPDIR" in space.refusal("run", "sum.py", TMPDIR="/nowhere")


def test_a_program_that_cannot_start_is_the_judges_fault(space):
    assert "cannot start" in space.write(SUM_CASES | {"sum": "#!/nowhere/sh\n"}).refusal(
        "run", "sum"
    )


def test_a_closed_pipe_ends_quietly(space):
    space.write(sum_cases(300) | {"sum.py": SUM})
    pipeline = f"{' '.join(JUDGE)} run sum.py -v | head -1"
    done = subprocess.run(pipeline, shell=True, capture_output=True, text=True)
    assert (done.stdout.count("\n"), done.stderr) == (1, "")
    assert not list(Path(space.temporary).iterdir())
