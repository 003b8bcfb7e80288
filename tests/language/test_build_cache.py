import os
import shutil
from pathlib import Path

import pytest
from workspace import SUM_CASES, needs

from judge.errors import JudgeError
from judge.language import cache as store

pytestmark = needs("gcc")
PRINTS_V = '#include <stdio.h>\nint main(void) { printf("%d", V); }'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/judge"


def builds(cache):
    return {path.parent.name: path.stat().st_mtime_ns for path in cache.glob("build-*/main")}


def test_only_an_edit_rebuilds(space, cache):
    space.write(SUM_CASES | {"sum.c": "#define V 3\n" + PRINTS_V})
    assert space.verdict("sum.c") == "AC"
    first = builds(cache)
    os.utime("sum.c")
    assert space.verdict("sum.c") == "AC"
    assert builds(cache) == first
    assert space.write({"sum.c": "#define V 4\n" + PRINTS_V}).verdict("sum.c") == "WA"


def test_new_flags_rebuild(space):
    space.write(SUM_CASES | {"sum.c": PRINTS_V})
    for value, verdict in ((3, "AC"), (4, "WA")):
        space.write({"judge.toml": f'[languages.c]\nflags = ["-DV={value}"]'})
        assert space.verdict("sum.c") == verdict


def test_a_header_named_by_a_macro_rebuilds(space):
    source = "#define NAME <value>\n#include NAME\n" + PRINTS_V
    space.write(SUM_CASES | {"sum.c": source, "judge.toml": '[languages.c]\nflags = ["-Imy lib"]'})
    for value, verdict in ((3, "AC"), (4, "WA")):
        assert space.write({"my lib/value": f"#define V {value}"}).verdict("sum.c") == verdict


def test_judges_at_once_share_one_sound_entry(space, cache):
    space.write(SUM_CASES | {"sum.c": "#define V 3\n" + PRINTS_V})
    judges = [space.start("run", "sum.c") for _ in range(4)]
    outputs = [judge.communicate()[0] for judge in judges]
    assert [judge.returncode for judge in judges] == [0] * 4, outputs
    assert len(builds(cache)) == 1
    assert not list(cache.glob("draft-*"))


def test_the_cache_is_bounded(space, cache):
    for edit in range(4):
        source = f"#define V 3\nchar ballast[400000] = {{{edit + 1}}};\n{PRINTS_V}"
        assert (
            space.write(SUM_CASES | {"sum.c": source}).verdict("sum.c", JUDGE_CACHE_MIB="1") == "AC"
        )
    assert len(builds(cache)) == 2


OPTIONAL = "#if __has_include(NAME)\n#define V 4\n#else\n#define V 3\n#endif\n"
SHADOWED = "#define S(x) #x\n#define N(a, b) S(a.b)\n#include N(value, h)\n"


@pytest.mark.parametrize(
    ("start", "appears"),
    [
        ('#define NAME "value.h"\n' + OPTIONAL, "value.h"),
        ("#define NAME <sub/other.h>\n" + OPTIONAL, "second/sub/other.h"),
        (SHADOWED, "value.h"),
        (SHADOWED, "first/value.h"),
        ("#include <iso646.h>\n#ifndef V\n#define V 3\n#endif\n", "first/iso646.h"),
    ],
)
def test_a_file_that_appears_where_the_compiler_looked_rebuilds(space, start, appears):
    files = {
        "judge.toml": '[languages.c]\nflags = ["-Ifirst", "-Isecond"]',
        "sum.c": start + PRINTS_V,
    }
    if start == SHADOWED:
        files["second/value.h"] = "#define V 3"
    assert space.write(SUM_CASES | files).verdict("sum.c") == "AC"
    assert space.write({appears: "#define V 4"}).verdict("sum.c") == "WA"
    os.unlink(appears)
    assert space.verdict("sum.c") == "AC"


@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 100)])
def test_a_damaged_binary_is_rebuilt(space, cache, damage):
    assert space.write(SUM_CASES | {"sum.c": "#define V 3\n" + PRINTS_V}).verdict("sum.c") == "AC"
    damage(next(cache.glob("build-*/main")))
    assert space.verdict("sum.c") == "AC"


def test_the_cache_is_not_measured_for_each_build(space, monkeypatch):
    measurements = []
    monkeypatch.setattr(store, "_entries", lambda: measurements.append(1) or [])
    for number in range(20):
        store.store_entry(f"build-{number}", str(space.write({"out/main": "x"}).root / "out"))
    assert len(measurements) == 1


@needs("g++")
def test_ac_library_is_precompiled_and_an_edit_to_it_rebuilds(space, cache):
    source = (
        "#include <cstdio>\n#include <atcoder/all>\nint main() { return !printf(atcoder::v()); }"
    )
    files = {"judge.toml": '[languages.cpp]\nprecompile = "cstdio"', "sum.cpp": source}
    for value, verdict in ((3, "AC"), (4, "WA")):
        library = f'#pragma once\nnamespace atcoder {{ const char *v() {{ return "{value}"; }} }}'
        space.write(SUM_CASES | files | {"ac-library/atcoder/all": library})
        assert space.verdict("sum.cpp") == verdict
    assert [b"atcoder/all" in stub.read_bytes() for stub in cache.glob("*/cstdio")] == [True] * 2


def test_a_full_cache_is_named_in_a_sentence(space, cache, monkeypatch):
    def write_to_full_disk(old, new):
        Path("/dev/full").write_bytes(Path(old).read_bytes())

    monkeypatch.setattr(shutil, "move", write_to_full_disk)
    products = space.write({"out/main": "x", "out/deps.d": "x"}).root / "out"
    with pytest.raises(JudgeError, match=r"a build \(No space left on device\)\. Point"):
        store.store_entry("build-1", str(products))
    assert not list(cache.glob("draft-*"))
