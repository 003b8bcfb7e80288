"""The table of languages, and turning a source into a program."""
