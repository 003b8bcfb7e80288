"""The lines and the rules that a problem's cases suggest."""
