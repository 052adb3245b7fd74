# Plays the judge. It is called as: interactor INPUT OUTPUT ANSWER
#
# INPUT holds what the judge knows: here a bound and a secret. stdin and stdout are the solution.
# Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

import sys
from pathlib import Path

MAX_QUERIES = 30


def wrong(reason: str) -> None:
    print(reason, file=sys.stderr)
    sys.exit(1)


bound, secret = map(int, Path(sys.argv[1]).read_text().split())
# Without the flush, the solution never sees the line.
print(bound, flush=True)
for _ in range(MAX_QUERIES + 1):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        wrong("no legal query")
    number = int(words[1])
    if not 1 <= number <= bound:
        wrong("the number is out of range")
    if words[0] == "!":
        if number != secret:
            wrong("that is not the secret")
        sys.exit(0)
    print("above" if secret > number else "not above", flush=True)
wrong("too many queries")
