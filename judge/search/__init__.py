"""Generating inputs that break a solution, and shrinking them."""
