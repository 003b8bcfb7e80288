"""The restrictions that a statement makes outside its Constraints."""
