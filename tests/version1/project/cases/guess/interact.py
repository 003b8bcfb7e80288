import sys

with open(sys.argv[1]) as given:
    number = int(given.read())
print(number, flush=True)
if int(input()) != number + 1:
    sys.exit("not the next number")
