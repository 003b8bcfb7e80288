"""A confined program learns nothing of a veiled file, by whatever call it asks."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from workspace import skip_unless

from judge.process.confinement import has_seccomp, landlock_abi

pytestmark = skip_unless(landlock_abi() >= 3 and has_seccomp(), "needs Landlock and seccomp")
SIZE = 12345
PROBES = f"""
import ctypes, json, os, struct, sys, threading, time
libc = ctypes.CDLL(None)
ROOT = os.path.dirname(__file__)
SECRET = ROOT + "/secret/1.out"
JUDGE, HELD = sys.argv[1:]

def raw(offset, call):
    buffer = ctypes.create_string_buffer(256)
    call(buffer)
    return struct.unpack_from("q", buffer, offset)[0]

def racing():
    path, ends = ctypes.create_string_buffer(4096), time.monotonic() + 0.1
    def flip():
        while time.monotonic() < ends:
            for name in (__file__, SECRET):
                ctypes.memmove(path, name.encode() + b"\\0", len(name) + 1)
    threading.Thread(target=flip).start()
    sizes = set()
    while time.monotonic() < ends:
        sizes.add(raw(48, lambda buffer: libc.fstatat(-100, path, buffer, 0)))
    return {SIZE} in sizes

probes = {{
    "stat": lambda: os.stat(SECRET).st_size,
    "lstat": lambda: os.lstat(SECRET).st_size,
    "relative": lambda: os.stat(os.path.relpath(SECRET)).st_size,
    "from a folder": lambda: os.stat("secret/1.out", dir_fd=os.open(ROOT, os.O_PATH)).st_size,
    "statx": lambda: raw(40, lambda buffer: libc.statx(-100, SECRET.encode(), 0, 0x7FF, buffer)),
    "O_PATH": lambda: os.fstat(os.open(SECRET, os.O_PATH)).st_size,
    "O_PATH in /proc": lambda: os.stat(f"/proc/self/fd/{{os.open(SECRET, os.O_PATH)}}").st_size,
    "/proc root": lambda: os.stat("/proc/self/root" + SECRET).st_size,
    "the judge's descriptor": lambda: os.stat(f"/proc/{{JUDGE}}/fd/{{HELD}}").st_size,
    "its name": lambda: os.readlink(f"/proc/{{JUDGE}}/fd/{{HELD}}"),
    "lseek": lambda: os.lseek(os.open(SECRET, 3), 0, os.SEEK_END),
    "access": lambda: os.access(SECRET, os.F_OK),
    "readlink": lambda: os.readlink(ROOT + "/secret/2.out"),
    "a link to it": lambda: os.stat(ROOT + "/link").st_size,
    "xattrs": lambda: os.listxattr(SECRET) is not None,
    "listing": lambda: os.listdir(ROOT + "/secret"),
    "a race": racing,
}}
def works(probe):
    try: return bool(probe())
    except OSError: return False
print(json.dumps([name for name, probe in probes.items() if not works(probe)] == list(probes) or
                 [name for name, probe in probes.items() if works(probe)]))
"""
HONEST = """
import os, shutil, subprocess, sibling
here = os.path.dirname(__file__)
assert "sibling.py" in os.listdir(here) and os.path.isfile(here + "/sibling.py")
assert os.fstat(0).st_size == os.stat("/dev/stdin").st_size == 0
assert os.path.realpath("/proc/self/cwd") == os.getcwd()
assert not os.path.exists("") and not os.path.exists("none") and os.access(".", os.W_OK)
with open("a", "w") as file: file.write("#!/bin/sh\\ntest -x a && mkdir d && cp a d\\n")
os.chmod("a", 0o700)
subprocess.check_call([os.path.abspath(shutil.copy2("a", "b"))])
assert os.listdir("d") == ["a"]
try: os.chmod(here + "/sibling.py", 0o600)
except OSError: print("true")
"""
# Runs a.py through the process layer, on a machine with the given setting.
DRIVER = """
import os, sys
from judge.process import seccomp
from judge.process.launcher import kernel
from judge.process.policy import Policy
from judge.process.program import MIB, Invocation, Limits, Program
from judge.process.worker import Worker
root, setting = os.getcwd(), sys.argv[1]
if "listener taken" in setting:
    code = seccomp.empty_filter()
    kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
    kernel.enforce_filter_with_listener(kernel.filter_header(code))
if "no namespaces" in setting:
    code = seccomp._assemble([(["unshare"], [seccomp._DENY])])
    kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
    kernel.filter_enforcer(kernel.filter_header(code))()
secret = frozenset([root + "/secret"])
policy = Policy(root, secret, enforced=setting != "unconfined", veiled=secret)
own = [root + "/a.py", root + "/sibling.py"]
access = policy.access([sys.prefix, sys.base_prefix], own=own, listable=[root])
program = Program((sys.executable, root + "/a.py"), {}, access, () if "warm" in setting else None)
held = os.open("secret/1.out", os.O_RDONLY)
worker = Worker()
with open("out", "w+b") as out, open("empty", "w+b") as empty:
    os.unlink("empty"), os.unlink("out")
    call = Invocation(program, Limits(10, 20, 256 * MIB, MIB), (str(os.getpid()), str(held)))
    usage = worker.run(call, empty, out)
    worker.close()
    out.seek(0)
    print(out.read().decode() + usage.stderr)
"""
SETTINGS = ["no namespaces", "no namespaces, warm", "listener taken"]


def drive(space, source, setting):
    space.write({"a.py": source, "sibling.py": "", "secret/1.out": "x" * SIZE})
    if not os.path.lexists("link"):
        os.symlink("secret/1.out", "link")
        os.symlink("1.out", "secret/2.out")
    done = subprocess.run([sys.executable, "-c", DRIVER, setting], capture_output=True, text=True)
    return done.stdout + done.stderr


def can_unshare():
    command = ["unshare", "-Urm", "true"]
    return shutil.which("unshare") and subprocess.run(command, capture_output=True).returncode == 0


def test_every_probe_works_unconfined(space):
    assert len(json.loads(drive(space, PROBES, "unconfined"))) >= 16


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("source", [PROBES, HONEST], ids=["probes", "honest"])
def test_secrets_are_hidden_and_honest_calls_work(space, source, setting):
    if setting == "listener taken" and not can_unshare():
        setting = "listener taken, no namespaces"
        assert "secret cases cannot be hidden" in drive(space, source, setting)
    else:
        assert drive(space, source, setting).strip() == "true"


def test_a_hard_link_or_a_copy_is_hidden_too(space):
    space.write({"copy": "x" * SIZE})
    source = f"import os\nprint(os.path.exists({str(space.root / 'copy')!r}))"
    assert drive(space, source, "no namespaces").strip() == "False"


def test_a_machine_that_cannot_hide_them_says_so(space):
    assert "secret cases cannot be hidden" in drive(space, "", "listener taken, no namespaces")
    assert not os.listdir(space.temporary)


def test_a_build_cannot_learn_a_secrets_size(space):
    build = f"#!/bin/sh\nstat -c %s {space.root}/cases/a/secret/1.out > size || echo 0 > size"
    files = {"a/build": build, "a/run": '#!/bin/sh\ncat "${0%/*}/size"'}
    space.write(files | {"cases/a/secret/1.in": "", "cases/a/secret/1.out": "2\n"})
    assert space.verdict("a", "--no-sandbox") == "AC"
    assert space.verdict("a") == "WA"
