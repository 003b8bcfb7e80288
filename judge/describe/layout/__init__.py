"""The lines of the input: as a statement gives them, or as the cases suggest."""
