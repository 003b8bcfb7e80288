"""Each constraint becomes rules or a `?` line."""

import pytest
from written_statements import described

ARRAY = (r"N K / A_1 \ldots A_N", "3 3 / 1 2 3")
EDGES = (r"N M / u_1 v_1 / \vdots / u_M v_M", "3 2 / 1 2 / 2 3")
TREE = (r"N / u_1 v_1 / \vdots / u_{N-1} v_{N-1}", "3 / 1 2 / 2 3")
TWO_ARRAYS = (r"N / A_1 \ldots A_N / B_1 \ldots B_N", "2 / 1 2 / 3 4")
POINTS = (r"N / x_1 y_1 / \vdots / x_N y_N", "1 / 0 0")
PARENTS = (r"N / P_2 \ldots P_N", "3 / 1 2")
FROM_ZERO = (r"N / A_0 \ldots A_{N-1}", "2 / 0 1")
STRING = ("N / S", "3 / aba")
GRID = (r"H W / C_{1,1}\ldots{}C_{1,W} / \vdots / C_{H,1}\ldots{}C_{H,W}", "2 2 / S. / #.")
MATRIX = (r"N / A_{1,1} \ldots A_{1,N} / \vdots / A_{N,1} \ldots A_{N,N}", "2 / 0 1 / 1 0")
TESTS = (r"T / \text{case}_1 / \vdots / \text{case}_T // N / S", "1 / 2 / 01")
QUERIES = (r"Q / \text{query}_1 / \vdots / \text{query}_Q // 1 x // 2 x", "2 / 1 7 / 2 1")
REAL = ("X", "1.25")

FORMULAS = [
    (ARRAY, r"1 \leq K \leq N \leq 2 \times 10^5", "1 <= K <= N <= 2e5"),
    (ARRAY, r"1 ≦ N, K ≦ 200{,}000", "1 <= N, K <= 200000"),
    (ARRAY, r"1 \le N \le 9, 0 \le K \le 2N", "1 <= N <= 9; 0 <= K <= 2*N"),
    (ARRAY, r"K \le \min\left(9, \frac{N(N-1)}{2}\right)", "K <= min(9, N*(N-1)/2)"),
    (ARRAY, r"|A_i| \lt 2^{30}\ (1 \le i \le N)", "abs(A) < 2^30"),
    (ARRAY, r"A_i \le 2\ (1 \le i \le N-1)", "A <= 2 if i <= N-1"),
    (ARRAY, r"0 < A_1 < A_2 < \dots < A_N \le K", "0 < A <= K; increasing(A)"),
    (ARRAY, r"A_i \le A_{i+1}\ (1 \le i < N)", "nondecreasing(A)"),
    (ARRAY, r"i \ne j \implies A_i \ne A_j", "distinct(A)"),
    (ARRAY, r"A_1 + \dots + A_N = 2K", "sum(A) == 2*K"),
    (ARRAY, r"\sum_{i=1}^{N} A_i \le 10^9", "sum(A) <= 10^9"),
    (ARRAY, r"A_i \in \{1, 2, 3\}", "A in (1, 2, 3)"),
    (ARRAY, r"A_N = K", "A[N] == K"),
    (ARRAY, r"-2 \times 10^5 \le K \le 10^9 - (N - 1)", "-2e5 <= K <= 10^9-(N-1)"),
    (ARRAY, r"K \in \{3\}", "K in (3,)"),
    (TWO_ARRAYS, r"A_i \ne B_j", "A not in B"),
    (("x_s y_s x_t y_t", "1 2 3 4"), r"(x_s,y_s) \ne (x_t,y_t)", "(xs, ys) != (xt, yt)"),
    (PARENTS, r"1 \le P_i < i", "1 <= P < i+1"),
    (FROM_ZERO, r"A_0 = 0", "A[1] == 0"),
    (EDGES, r"(u_i, v_i) \ne (u_j, v_j)\ (i \ne j)", "distinct(u, v)"),
    (MATRIX, r"A_{i,j} = A_{j,i}", "A == A[i][j]"),
    (MATRIX, r"A_{i,j} > 0\ (i \ne j)", "A > 0 if j != i"),
    (("X", "12"), r"1 \le X < 10^{100000}", 'X[1] != "0"; string(X, "0-9", 1, 100000)'),
]
SENTENCES = [
    (ARRAY, "Every input value is an integer.", "入力される値はすべて整数", ""),
    (
        ARRAY,
        "$K$ is an integer between $1$ and $9$.",
        "$K$ は $1$ 以上 $9$ 以下の整数",
        "1 <= K <= 9",
    ),
    (ARRAY, "$N+K$ is even.", "$N+K$ は偶数", "(N+K) % 2 == 0"),
    (ARRAY, "$K$ is an odd prime.", "$K$ は奇数かつ素数", "prime(K); K % 2 == 1"),
    (ARRAY, "$A_i$ are pairwise distinct.", "$A_i$ は互いに異なる", "distinct(A)"),
    (
        ARRAY,
        r"$A$ is a permutation of $(1,\dots,N)$.",
        r"$A$ は $(1,\dots,N)$ の順列",
        "permutation(A)",
    ),
    (
        ARRAY,
        r"$A_i = -1$ or $1 \le A_i \le N$",
        r"$A_i = -1$ または $1 \le A_i \le N$",
        "A == -1 or 1 <= A <= N",
    ),
    (
        TWO_ARRAYS,
        r"$A_1,\dots,A_N,B_1,\dots,B_N$ are distinct.",
        r"$A_1,\dots,A_N,B_1,\dots,B_N$ は相異なる",
        "distinct(A); distinct(B); A not in B",
    ),
    (POINTS, "The $N$ points are distinct.", "与えられる点はすべて異なる", "distinct(x, y)"),
    (
        QUERIES,
        r"$t_i$ is $1$ or $2$. If $t_i=2$, then $x \le Q$.",
        r"$t_i$ は $1$ または $2$。$t_i=2$ のとき $x \le Q$",
        "x2 <= Q",
    ),
    (
        GRID,
        "$C_{i,j}$ is `S`, `.`, or `#`. The grid has at least one `#`.",
        "$C_{i,j}$ は `S`, `.`, `#` のいずれか。`#` はグリッドに $1$ つ以上存在する。",
        'grid(C, W, "S.#", at_least_once="#", wall="#")',
    ),
    (TREE, "The given graph is a tree.", "与えられるグラフは木", "tree(N, u, v)"),
    (
        EDGES,
        "The graph is connected and simple.",
        "グラフは連結かつ単純",
        "simple(u, v); connected(N, u, v)",
    ),
    (
        STRING,
        "$S$ is a string of length $N$ consisting of `a` and `b`.",
        "$S$ は `a` と `b` からなる長さ $N$ の文字列",
        'string(S, "ab", N)',
    ),
    (
        STRING,
        "$S$ is a string of lowercase letters and digits of length between $1$ and $50$.",
        "$S$ は英小文字と数字からなる長さ $1$ 以上 $50$ 以下の文字列",
        'string(S, "a-z0-9", 1, 50)',
    ),
    (STRING, "$S$ is `aba` or `bab`.", "$S$ は `aba` または `bab`", 'S in ("aba", "bab")'),
    (
        GRID,
        "$C_{i,j}$ is `S`, `.`, or `#`. `S` occurs exactly once in $C$.",
        "$C_{i,j}$ は `S`, `.`, `#` のいずれか。`S` は $C$ にちょうど $1$ つ存在する。",
        'grid(C, W, "S.#", once="S", wall="#")',
    ),
    (
        TESTS,
        "$S$ is a binary string of length $N$. The sum of $N$ over all tests is at most $99$.",
        "$S$ は長さ $N$ の $01$ 文字列。全てのテストケースにおける $N$ の総和は $99$ 以下",
        'sum(N) <= 99; string(S, "01", N)',
    ),
    (
        QUERIES,
        r"In type $1$ queries, $x \le 9$. In type $2$ queries, $x \le Q$.",
        r"タイプ $1$ のクエリにおいて、$x \le 9$。タイプ $2$ のクエリにおいて、$x \le Q$",
        "x1 <= 9; x2 <= Q",
    ),
    (
        QUERIES,
        "There is at least one query of the second kind.",
        "$2$ 種類目のクエリが $1$ つ以上存在する",
        'count("2") >= 1',
    ),
    (
        REAL,
        "$X$ has at most two decimal places.",
        "$X$ は小数第 $2$ 位まで与えられる",
        "real(X, 2)",
    ),
]


def rules_of(problem, *constraints, **options):
    drawn, sample = problem
    return "; ".join(described(drawn, constraints, [sample], **options)[1])


@pytest.mark.parametrize(("problem", "tex", "rules"), FORMULAS)
def test_formulas(problem, tex, rules):
    assert rules_of(problem, f"${tex}$") == rules


@pytest.mark.parametrize(("problem", "english", "japanese", "rules"), SENTENCES)
def test_both_languages_give_the_same_rules(problem, english, japanese, rules):
    assert rules_of(problem, english) == rules
    assert rules_of(problem, japanese, language="ja") == rules


@pytest.mark.parametrize(
    "sentence",
    [
        "The lamps can all be lit.",
        "K is not a power of two.",
        "A_i are not all distinct.",
        "K is even or A_1 is prime.",
        "A_i≠A_j+1",
        "K is even.",  # the sample says otherwise, so this must have been misread
        "答えは K 以下の値になる",
    ],
)
def test_what_is_not_understood_is_shown(sentence):
    assert rules_of(ARRAY, sentence) == f"? {sentence}"


def test_a_sentence_that_is_half_understood_rejects_nothing():
    assert rules_of(ARRAY, "K is a lucky odd number.") == "~ K % 2 == 1; ? K is a lucky odd number."


def test_constraints_outside_their_section():
    after = r"The second line lists the lamps, where $1 \le A_i \le K$. No lamp is broken."
    story = "It is guaranteed that $K$ is odd."
    rules = "K % 2 == 1; 1 <= A <= K; ? No lamp is broken."
    assert rules_of(ARRAY, after=after, story=story) == rules


def test_the_story_describes_the_graph():
    assert rules_of(EDGES, story="You are given a simple undirected graph.") == "simple(u, v)"
    assert rules_of(EDGES, story="There is a simple directed graph.") == "u != v; distinct(u, v)"
    assert rules_of(EDGES, story="Find a simple path in the graph.") == ""


def test_a_graph_is_called_simple_only_if_no_edge_is_a_loop():
    no_repeats = r"$\{u_i, v_i\} \ne \{u_j, v_j\}\ (i \ne j)$"
    assert rules_of(EDGES, r"$u_i \ne v_i$", no_repeats) == "u != v; simple(u, v)"
    assert "simple" not in rules_of(EDGES, r"If $u_i < v_i$, then $u_i \le 2$.", no_repeats)


def test_a_question_line_holds_no_control_character():
    assert rules_of(ARRAY, "Lamps \x1b[2J glow.") == "? Lamps [2J glow."
