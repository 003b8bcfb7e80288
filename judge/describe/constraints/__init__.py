"""The constraints of a statement, as rules."""
