"""Small changes to a Python reference, which show what the cases fail to test."""
