# Reads an input from stdin, and decides whether it is legal.
#
# Exit with 0 if it is, or with 1 if it is not. What you print to stderr is shown as the reason.

import sys


def require(holds: bool, rule: str) -> None:
    if not holds:
        print(rule, file=sys.stderr)
        sys.exit(1)


n, *values = map(int, sys.stdin.read().split())
require(n >= 1, "n must be at least 1")
require(len(values) == n, "there must be n values")
