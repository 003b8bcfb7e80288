"""A restriction outside the Constraints becomes a rule or a `?` line, and nothing else does."""

import pytest
from written_statements import described, markdown

from judge.describe.statement import read_statement

ARRAY = (r"N K / A_1 \ldots A_N", "4 2 / 1 2 3 4")
TWO_ARRAYS = (r"N / A_1 \ldots A_N / B_1 \ldots B_N", "2 / 1 2 / 3 4")
EDGES = (r"N M / u_1 v_1 / \vdots / u_M v_M", "3 2 / 1 2 / 2 3")
ROADS = (r"N / a_1 b_1 / \vdots / a_{N-1} b_{N-1}", "3 / 1 2 / 2 3")
GRID = (r"H W / C_1 / \vdots / C_H", "2 2 / S. / #G")
STRING = ("N / S", "2 / ab")
TESTS = (r"T / \text{case}_1 / \vdots / \text{case}_T // N", "1 / 2")
CELLS = "$C_i$ is a string of length $W$ consisting of `S`, `G`, `.` and `#`."


def rules_of(problem, *constraints, **options):
    drawn, sample = problem
    return "; ".join(described(drawn, constraints, [sample], **options)[1])


@pytest.mark.parametrize(
    ("story", "rules"),
    [
        (
            "You are given a simple undirected graph. In how many ways can each edge be directed?",
            "simple(u, v)",
        ),
        ("There is a simple graph. Make each edge directed.", "simple(u, v)"),
        ("単純無向グラフが与えられます。各辺に向きを付けて有向グラフにします。", "simple(u, v)"),
        ("There is a simple directed graph.", "u != v; distinct(u, v)"),
        ("Road $i$ leads from $u_i$ to $v_i$. The graph is simple.", "u != v; distinct(u, v)"),
        ("The roads are one-way. The graph is simple.", "u != v; distinct(u, v)"),
    ],
)
def test_the_graph_is_directed_only_if_it_is_given_so(story, rules):
    assert rules_of(EDGES, story=story) == rules


@pytest.mark.parametrize(
    ("problem", "story", "rules"),
    [
        (ROADS, "One can travel from any city to any other city by using roads.", "tree(N, a, b)"),
        (ROADS, "どの都市からどの都市へも道路を通って移動できます。", "tree(N, a, b)"),
        (ROADS, "Given a tree with $N$ vertices, find its diameter.", "tree(N, a, b)"),
        (ROADS, "The roads form a tree.", "tree(N, a, b)"),
        (ARRAY, r"You are given $N$ distinct integers $A_1, A_2, \dots, A_N$.", "distinct(A)"),
        (ARRAY, r"相異なる $N$ 個の整数 $A_1, \dots, A_N$ が与えられます。", "distinct(A)"),
        (ARRAY, r"You are given a permutation $A$ of $(1, \dots, N)$.", "permutation(A)"),
        (ARRAY, "Given a strictly increasing sequence $A$, find its gaps.", "increasing(A)"),
        (ARRAY, r"If $i \ne j$, then $A_i \ne A_j$.", "distinct(A)"),
        (ARRAY, "$K$ is smaller than $N$.", "K < N"),
        (ARRAY, "Suppose that $K$ divides $N$.", "N % K == 0"),
        (ARRAY, "Here, $N$ is even.", "N % 2 == 0"),
        (ARRAY, "There are $N$ lamps ($N$ is even).", "N % 2 == 0"),
        (ARRAY, "ただし、$N$ は偶数です。", "N % 2 == 0"),
        (ARRAY, r"There are $N$ lamps, of which $K$ ($1 \le K < N$) are lit.", "1 <= K < N"),
        (ARRAY, "Find the median, where $K$ is even.", "K % 2 == 0"),
        (TESTS, "The sum of $N$ over all test cases is at most $99$.", "sum(N) <= 99"),
        (STRING, "You are given a string $S$ of $N$ lowercase letters.", 'string(S, "a-z", N)'),
    ],
)
def test_the_story_gives_rules(problem, story, rules):
    assert rules_of(problem, story=story) == rules


def test_a_graph_keeps_what_is_understood_of_it_and_shows_the_rest():
    story = "You are given a simple connected bipartite graph."
    assert rules_of(EDGES, story=story) == f"simple(u, v); connected(N, u, v); ? {story}"


@pytest.mark.parametrize("place", ["story", "after", "output"])
@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        (ARRAY, "No two students have the same height."),
        (ARRAY, "The heights are given in order, from the shortest to the tallest."),
        (ARRAY, "The number of students is always even."),
        (ARRAY, "You may assume that an answer exists."),
        (ARRAY, "N is a perfect square."),
        (ARRAY, "同じ身長の生徒はいません。"),
        (EDGES, "No road connects a town to itself."),
        (EDGES, "Each town has at most three roads."),
        (GRID, "The maze has a single start and a single goal."),
        (GRID, "The top-left cell is never a wall."),
    ],
)
def test_a_restriction_that_is_not_understood_is_shown(problem, sentence, place):
    assert f"? {sentence}" in rules_of(problem, **{place: sentence})


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        (ARRAY, "Each box is heavier than the previous one."),
        (ARRAY, "The first element is 1."),
        (ARRAY, "The total weight is at most 99."),
        (ARRAY, "The values will be distinct."),
        (ARRAY, "Initially, the array is sorted."),
        (ARRAY, "The sequence is unimodal."),
        (ARRAY, "Find the second largest of N distinct integers."),
        (ARRAY, "He wants to buy N items, all of different prices."),
        (ARRAY, "A_i denotes the i-th height; the heights are distinct."),
        (ARRAY, "The input is such that an answer exists."),
        (ARRAY, "N is a multiple of 3 or 4."),
        (ARRAY, "同じ値が 2 回現れることはありません。"),
        (EDGES, "Town N can be reached from town 1."),
        (EDGES, "The prerequisites are free of cycles."),
        (GRID, "The maze is surrounded by walls."),
        (STRING, "S reads the same backwards."),
    ],
)
def test_a_restriction_is_shown_however_it_is_worded(problem, sentence):
    assert f"? {sentence}" in rules_of(problem, story=sentence)


def test_the_story_may_allow_fewer_letters_than_the_constraints():
    story = "S consists of `a` and `b`."
    assert f"? {story}" in rules_of(STRING, "$S$ consists of lowercase letters.", story=story)


def test_a_guarantee_is_shown_beside_other_unread_constraints():
    story = "It is guaranteed that a lamp can be lit."
    assert rules_of(ARRAY, "Lamps glow.", story=story) == f"? Lamps glow.; ? {story}"


def test_the_story_counts_the_cells_of_a_grid():
    story = "`S` and `G` each appear exactly once in the grid."
    assert rules_of(GRID, CELLS, story=story) == 'grid(C, W, "SG.#", once="SG", wall="#")'


@pytest.mark.parametrize(
    "story",
    [
        "Determine whether $A$ is a permutation.",
        "Are the heights all different?",
        "If $N$ is even, he wins.",
        "A sequence is called good when its elements are distinct.",
        "Choose two distinct indices and swap their values.",
        r"Count the pairs that satisfy the following:" "\n\n" r"- $K \le 2$" "\n- $N$ is even.",
        "The values are not necessarily distinct.",
        "You are given a sequence $A$ of $N$ integers.",
        "Each lamp has a switch. Initially, no lamp is lit.",
        "$N$ is the number of lamps.",
        "$A$ が相異なるかどうか判定してください。",
        "$N$ が偶数ならば、先手の勝ちです。",
        r"In tests worth 30 points, $N \le 10$.",
    ],
)
def test_a_question_or_a_definition_restricts_nothing(story):
    assert rules_of(ARRAY, story=story) == ""


def test_what_the_constraints_say_again_is_not_shown_twice():
    story = "No two students have the same height."
    assert rules_of(ARRAY, "$A_i$ are distinct.", story=story) == "distinct(A)"
    story = "You are given a positive integer $N$."
    assert rules_of(ARRAY, r"$1 \le N$", story=story) == "1 <= N"


def test_a_rule_about_one_array_does_not_excuse_a_sentence_about_another():
    story = "No two weights $B_i$ coincide."
    assert "? No two weights" in rules_of(TWO_ARRAYS, "$A_i$ are distinct.", story=story)
    story = "No two weights coincide."
    assert "? No two weights" in rules_of(TWO_ARRAYS, "$A_i$ are distinct.", story=story)


def test_a_tree_does_not_excuse_a_sentence_about_degrees():
    story = "Each town has at most three roads."
    assert rules_of(ROADS, "The graph is a tree.", story=story) == f"tree(N, a, b); ? {story}"


@pytest.mark.parametrize(
    ("problem", "constraint", "rules"),
    [
        (ARRAY, "$A$ has no duplicates.", "distinct(A)"),
        (ARRAY, "$A$ は長さ $N$ の順列", "permutation(A)"),
        (ARRAY, "No two adjacent elements of $A$ are equal.", "A != A[i+1]"),
        (ARRAY, "There exists $i$ such that A_i = 1.", "1 <= count(A, 1)"),
        (EDGES, "Any two towns are connected by some roads.", "connected(N, u, v)"),
    ],
)
def test_a_constraint_in_other_words(problem, constraint, rules):
    assert rules_of(problem, constraint) == rules


def test_a_denial_of_reachability_is_no_rule():
    assert rules_of(EDGES, "One cannot travel between any two towns.").startswith("?")


def test_a_story_that_a_sample_contradicts_is_shown():
    assert rules_of(ARRAY, story="Here, $N < K$.") == "? Here, N<K."


SCORE = "Score : 300 points\n\n"


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        (ARRAY, "Any single box fits into the van."),
        (ARRAY, "His coach has seen to it that the races do not clash."),
        (ARRAY, "Aoki takes $K$ of these $N$ shells."),
        (ARRAY, "The ratio is in lowest terms."),
        (ARRAY, "Happily, the loot can be split evenly."),
        (EDGES, "Nobody would lay a cable from a house to itself."),
        (EDGES, "From any port you can sail to any other port, possibly with stops."),
        (ARRAY, "柱には東から順に番号が付いています。"),
    ],
)
def test_a_restriction_in_unknown_words_is_shown(problem, sentence):
    drawn, sample = problem
    text = markdown(drawn, (), [sample], story=f"There are $N$ things. {sentence} Count them.")
    assert "\n? " in read_statement(text).format


@pytest.mark.parametrize(
    "story",
    [
        "There are $N$ towns. Each road is paved with one stone.",
        "Repeat this operation: take a lamp. The first lamp is the cheapest to take.",
    ],
)
def test_atcoders_constraints_are_trusted_to_repeat_such_a_restriction(story):
    text = markdown(ARRAY[0], story=story)
    assert "\n? " in read_statement(text).format
    assert "\n? " not in read_statement(SCORE + text).format


def test_an_ordinary_story_needs_no_line():
    story = (
        "Takahashi loves apples. There are $N$ apples, numbered $1$ to $N$. "
        "The tax rate is 0.1. Apple $i$ weighs $A_i$ grams. "
        "He wants to eat as many as he can. Find their weight."
    )
    assert rules_of(ARRAY, story=story) == ""


@pytest.mark.parametrize(
    ("story", "rules"),
    [
        ("You are given a simple graph, which is not necessarily connected.", "simple(u, v)"),
        ("You are given a simple (not necessarily connected) graph.", "simple(u, v)"),
        ("The graph is connected, but not necessarily simple.", "connected(N, u, v)"),
    ],
)
def test_what_is_left_open_hides_nothing_else(story, rules):
    assert rules_of(EDGES, story=story) == rules


@pytest.mark.parametrize(
    ("problem", "story"),
    [
        (ARRAY, "The race ends once $K < N$."),
        (ARRAY, "Provided that $K < N$, he doubles $K$."),
        (ARRAY, "In 30% of the tests, all $A_i$ are distinct."),
        (ARRAY, "A list is nice if it meets this condition. All $A_i$ are distinct."),
        (ROADS, "There is a plum tree in the yard."),
    ],
)
def test_a_condition_never_becomes_a_rule_that_rejects_cases(problem, story):
    rules = filter(None, rules_of(problem, story=story).split("; "))
    assert [rule for rule in rules if rule[0] not in "~?"] == []


@pytest.mark.parametrize(
    ("constraint", "rules"),
    [
        ("Subtask 1 (30 points):\n  - $K \\le 5$", ""),
        ("At least one of the following holds:\n  - $K \\le 5$", "~ K <= 5; ? K≤5"),
        ("$K$ is a positive integer of at most 9 digits.", "? K is a positive integer of"),
        ("$K \\le$ ~~50~~$500$", "K <= 500"),
    ],
)
def test_a_constraint_is_read_with_what_stands_around_it(constraint, rules):
    found = rules_of(ARRAY, constraint, "$N \\le 9$")
    assert "N <= 9" in found.split("; ")
    assert "; ".join(one for one in found.split("; ") if one != "N <= 9").startswith(rules)
    assert "K <= 5" not in found.split("; ") and "K <= 9" not in found


@pytest.mark.parametrize(
    ("drawn", "bounds", "sample", "guess"),
    [
        (
            r"N / u_1 v_1 / \vdots / u_{N-1} v_{N-1}",
            "u_i, v_i",
            "3 / 1 2 / 3 2",
            ["~ tree(N, u, v)"],
        ),
        (r"N / u_1 v_1 / \vdots / u_{N-1} v_{N-1}", "u_i, v_i", "3 / 1 2 / 2 1", []),
        (r"N / P_1 \ldots P_N", "P_i", "4 / 2 4 1 3", ["~ permutation(P)"]),
        (r"N / P_1 \ldots P_N", "P_i", "5 / 2 4 1 3 3", []),
        (r"N / P_1 \ldots P_N", "P_i", "2 / 2 1", []),
    ],
)
def test_the_samples_show_a_tree_or_a_permutation_whatever_the_wording(
    drawn, bounds, sample, guess
):
    _, rules = described(drawn, [rf"$1 \le {bounds} \le N$"], [sample])
    assert rules[1:] == guess
