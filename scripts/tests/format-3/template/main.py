# My own start
#
# Source:
# Time limit: 2000 ms
# Memory limit: 256 MB

import sys

sys.setrecursionlimit(10000)


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    n = int(next(tokens))
    values = [int(next(tokens)) for _ in range(n)]
    print(sum(values))


main()
