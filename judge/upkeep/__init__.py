"""Keeping problems: add, import, new, listen and check."""
