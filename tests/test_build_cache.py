import os

import pytest
from workspace import SUM_CASES, needs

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
    assert [(judge.communicate(), judge.returncode)[1] for judge in judges] == [0] * 4
    assert len(builds(cache)) == 1
    assert not list(cache.glob("draft-*"))


def test_the_cache_is_bounded(space, cache):
    for edit in range(4):
        source = f"#define V 3\nchar ballast[400000] = {{{edit + 1}}};\n{PRINTS_V}"
        assert (
            space.write(SUM_CASES | {"sum.c": source}).verdict("sum.c", JUDGE_CACHE_MIB="1") == "AC"
        )
    assert len(builds(cache)) == 2
