"""Making valid inputs from a format alone."""
