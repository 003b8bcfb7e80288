"""The lines of the input, from the block in which AtCoder draws them."""
