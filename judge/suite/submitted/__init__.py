"""`verify --submitted`: judging the sources of a git ref on the cases of the working tree."""
