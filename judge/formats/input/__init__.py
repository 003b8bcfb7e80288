"""Reading an input, writing one, and saying what is wrong with one."""
