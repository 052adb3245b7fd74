# Decides whether an output is right. It is called as: checker INPUT OUTPUT ANSWER
#
# Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

import sys
from pathlib import Path


def wrong(reason: str) -> None:
    print(reason, file=sys.stderr)
    sys.exit(1)


given, output, answer = (Path(path).read_text(errors="replace").split() for path in sys.argv[1:4])

# Replace this with the problem's own rule.
if output != answer:
    wrong("the output is not the answer")
