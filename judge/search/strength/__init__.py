"""Finding the holes in a set of cases, and choosing new cases that close them."""
