"""Writing a format from a problem's statement, or from its cases alone. Pure.

`statement.read_statement` and `inference.infer_format` are the two ways in. `document/` reads the
text, `layout/` finds the lines of the input, `rules/` what holds of its values, and `settings/` how
an answer is judged. They build a `WrittenFormat`, which is printed at the end.
"""
