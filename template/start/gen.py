# Prints one input, and exits with 0. It is called as: gen SEED
#
# The same seed must always give the same input. Small inputs find most bugs.

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
print(*[random.randint(1, 20) for _ in range(n)])
