"""A Python source meets several hash seeds if its text shows a way to depend on them."""

import pytest
from workspace import SUM

SEEDS = {
    "print(*set(input()))": True,
    "s = {c for c in 'ab'}\nprint(s.pop())": True,
    "s = set()\nt = s\nprint(t)": True,
    "s = set()\ndef f(): return s": True,
    "print(max({'a', 'b'}, key=len))": True,
    "def len(x): print(x)\nlen({'a', 'b'})": True,
    "print({'a': 1}.keys() | ['b'])": True,
    "s = set()\nx = []\nx += s": True,
    "from collections import defaultdict\nd = defaultdict(set)": True,
    "print(hash('a'))": True,
    "eval(input())": True,
    "import networkx": True,
    "from . import x": True,
    "set (": True,
    SUM: False,
    "print(f'{1}', {2: 3})": False,
    "print(f'{ {input(), 2} }')": True,
    "seen = set()\nif 'a' not in seen: seen.add('a')\nprint(len(seen), sorted(seen))": True,
    "d = {}\nfor k in d: print(k, d[k])": False,
    "import functools, re\nif __name__ == '__main__': re.compile('a')": False,
}


@pytest.mark.parametrize("source", SEEDS)
def test_which_sources_meet_several_hash_seeds(space, ready, source):
    space.write({"a.py": source})
    seeds = {program.environment["PYTHONHASHSEED"] for program in ready("a.py").programs}
    assert len(seeds) == (8 if SEEDS[source] else 1)
