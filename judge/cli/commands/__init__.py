"""One file for each command. It is imported only when the command is used."""
