"""Many solutions on many cases: planning, scheduling, confirming and watching."""
