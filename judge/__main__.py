import os
import sys

# `python -m` searches the working directory first, where a solution called copy.py or
# random.py would be imported, unconfined, in place of the standard module.
if sys.path and sys.path[0] == os.getcwd():
    del sys.path[0]

from judge.cli.main import main

main()
