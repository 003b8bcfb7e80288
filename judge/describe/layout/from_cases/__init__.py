"""The simplest lines that all the cases of a problem share."""
