"""Formats: describing inputs, and validating, generating and shrinking them. Pure.

    text --parser--> WrittenFormat --type_checker--> Format
    text <-printer-- WrittenFormat

`input/`, `generate/` and `shrink/` work on a `Format`. `describe` builds a `WrittenFormat`.
"""
