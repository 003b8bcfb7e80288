"""Searching for inputs that break a solution, or that a problem's cases lack.

`stress`, `shrink`, `strength` and `generate` all work alike. The `Supply` makes a `Candidate`, and
a `Trial` records what the validators, the reference and then a solution made of it.
"""
