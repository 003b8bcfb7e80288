import sys

sys.exit("no route")
