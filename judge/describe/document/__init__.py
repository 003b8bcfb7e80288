"""A page, a Markdown file or a copy, as sections of sentences and formulas."""
