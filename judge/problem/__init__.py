"""Finding, reading and storing problems and their cases."""
