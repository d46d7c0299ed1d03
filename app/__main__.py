"""`python -m adaboost_playground` is the `adaboost` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
