"""The rules that all the cases of a problem keep."""
