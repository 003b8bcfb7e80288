"""The Input block of a statement, and the symbols that it introduces."""
