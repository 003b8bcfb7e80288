"""One solution on one input, and the reference's answer for an input."""
