"""Writing a format from a problem's statement, or from its cases alone. Pure.

`statement.read_statement` and `inference.infer_format` are the two ways in.
"""
