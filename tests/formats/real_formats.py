"""Formats of the kinds that real problems have."""

FORMATS = {
    "array": "N; A[N]; 1 <= N <= 2e5; 1 <= A <= 10^9",
    "scalars": "A B C; -10^18 <= A, B, C <= 10^18; A + B == C",
    "intervals": "N Q; repeat Q: l r; 1 <= N, Q <= 2e5; 1 <= l <= r <= N",
    "tree": "N; repeat N-1: u v; 2 <= N <= 2e5; tree(N, u, v)",
    "tree from 0": "N; repeat N-1: u v w; 1 <= N <= 1000; tree(N, u+1, v+1); 0 <= w <= 5",
    "parent and child": "N; repeat N-1: p c; 2 <= N <= 2e5; tree(N, p, c); distinct(c); c >= 2",
    "child and parent": "N; repeat N-1: c p; 2 <= N <= 2e5; tree(N, c, p); distinct(c); c < p",
    "larger parent": "N; repeat N-1: p c; 2 <= N <= 2e5; tree(N, p, c); distinct(c); c < p",
    "larger end first": "N; repeat N-1: u v; 2 <= N <= 2e5; 1 <= v < u <= N; tree(N, u, v)",
    "parents": "N; P[N-1]; 2 <= N <= 2e5; 1 <= P <= i < N",
    "simple": "N M; repeat M: u v; 1 <= N <= 2e5; 0 <= M <= 2e5; 1 <= u < v <= N; simple(u, v)",
    "connected": "N M; repeat M: u v; 2 <= N <= 300; N-1 <= M <= N*(N-1)/2; simple(u, v);"
    "connected(N, u, v)",
    "dag": "N M; repeat M: u v; 2 <= N <= 1e5; 1 <= M <= 1e5; 1 <= u, v <= N; acyclic(u, v);"
    "distinct(u, v)",
    "digraph": "N M; repeat M: u v; 2 <= N <= 500; 0 <= M <= N*(N-1); 1 <= u, v <= N; u != v;"
    "distinct(u, v)",
    "points": "H W N; repeat N: y x; 1 <= H, W <= 1e9; 1 <= N <= 2e5; 1 <= y <= H; 1 <= x <= W;"
    "distinct(y, x)",
    "permutation": "N K; P[N]; 1 <= K <= N <= 2e5; permutation(P)",
    "increasing": "N M; A[M]; 1 <= M <= N <= 2e5; 1 <= A <= N; increasing(A); A[M] == N",
    "chain": "N; repeat N: L R; 1 <= N <= 1e5; 0 <= L < R <= 1e9; R[i] < L[i+1]",
    "sum": "N M; A[N]; 1 <= N <= 1e5; 1 <= M <= 1e9; 1 <= A <= 1e9; sum(A) == M",
    "matrix": "H W; repeat H: A[W]; 1 <= H, W; H*W <= 2e5; H, W <= 2e5; 0 <= A <= 1",
    "all cells": "N; repeat N: A[N]; 1 <= N <= 300; permutation(all(A))",
    "symmetric": "N; repeat N: A[N]; 2 <= N <= 100; A in (0, 1); A == A[i][j]; A == 0 if i == j",
    "triangle": "N; repeat N-1: D[N-i]; 2 <= N <= 16; 1 <= D <= 1e9",
    "power": "N; A[2^N]; 1 <= N <= 17; 1 <= A <= 1e9; distinct(A)",
    "ragged": "N M; repeat N: K A[K]; 1 <= N, M <= 1e5; 1 <= K <= M; sum(K) <= 2e5; 1 <= A <= M;"
    "increasing(A)",
    "tests": 'T; repeat T: { N Q; A[N]; repeat N-1: u v; repeat Q: "1" x | "2" l r };'
    "1 <= T <= 1e4; 2 <= N <= 2e5; 1 <= Q <= 2e5; sum(N) <= 2e5; sum(Q) <= 2e5; abs(A) <= 1e9;"
    'tree(N, u, v); 1 <= x <= N; 1 <= l <= r <= N; count("2") >= 1',
    "grid tests": "T; repeat T: { H W; repeat H: S }; 1 <= T <= 100; 1 <= H, W <= 500;"
    'sum(H*W) <= 3e5; grid(S, W, ".#o", at_least_once="o")',
    "maze": 'H W K; repeat H: S; y x; 1 <= H, W <= 1000; 0 <= K <= H*W; grid(S, W, ".#");'
    '1 <= y <= H; 1 <= x <= W; S[y][x] == "."',
    "square": 'N; repeat N: S; 2 <= N <= 60; grid(S, N, ".#PQ", once="Q"); sum(count(S, "P")) == 2',
    "strings": 'N; repeat N: S; 1 <= N <= 1e5; string(S, "a-z", 1, 1e5); sum(len(S)) <= 3e5',
    "different": 'N; repeat N: S; 2 <= N <= 100; string(S, "a-z", 1, 10); distinct(S)',
    "two strings": 'N; S; T; 1 <= N <= 2e5; string(S, "01", N); string(T, "01", N); S != T',
    "words": 'Q; repeat Q: c x; 1 <= Q <= 100; c in ("L", "R"); x == -1 or 1 <= x <= Q',
    "primes": "p N; 2 <= p <= 1e9; prime(p); 2 <= N <= 1e18; N % 2 == 0",
    "reals": "N; repeat N: x y; 1 <= N <= 100; real(x, 3); real(y, 0); 0 < x < 1; abs(y) <= 9",
    "until": 'repeat until "0 0": { a b; A[a] }; 0 <= a, b <= 3; 0 <= A <= 9',
    "arrays in queries": 'Q; repeat Q: "1" k B[k] | "2"; 1 <= Q <= 50; 0 <= k <= 5; 1 <= B <= 9',
    "every colour": "N M; C[N]; 1 <= M <= N <= 2e5; 1 <= C <= M; len(set(C)) == M",
    "one answer": "N A B; C[N]; 1 <= N <= 300; 1 <= A, B <= 999; 1 <= C <= 2000; distinct(C);"
    "count(C, A+B) == 1",
    "stack": 'Q; repeat Q: "1" x | "2" | "3" k; 1 <= Q <= 2e5; 1 <= x <= 9;'
    'before("1") > before("2") if line("2"); 1 <= k <= before("1") - before("2")',
    "counted": 'N M; S; 2 <= N, M <= 2e5; string(S, "DR"); count(S, "D") == N-1;'
    'count(S, "R") == M-1',
    "two grids": 'H W; repeat H: A; repeat H: B; 1 <= H, W <= 30; grid(A, W, "a-z");'
    'grid(B, W, "a-z")',
    "tight": "N M; repeat M: a b; 2 <= N <= 10; 2 <= M <= 21; 1 <= a < b <= N; simple(a, b)",
    "guesses": "N; A[N]; S; ~ 2 <= N <= 6; ~ permutation(A); ~ string(S, 'ox', N)",
}
