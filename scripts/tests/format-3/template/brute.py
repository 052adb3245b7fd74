# The simplest program that is plainly right. Small inputs are all it has to handle.

import sys

total = 0
for token in sys.stdin.read().split()[1:]:
    total += int(token)
print(total)
