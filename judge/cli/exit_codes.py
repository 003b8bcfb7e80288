"""Exit codes beyond 0 (as expected), 1 (a failure) and 2 (a fault in the set-up)."""

INTERRUPTED = 130
READER_GONE = 141
