// Prints one input, and exits with 0. It is called as: gen SEED
//
// The same seed must always give the same input. Small inputs find most bugs.

#include <stdio.h>
#include <stdlib.h>

unsigned long long state;

long long between(long long low, long long high) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (long long)(state >> 16) % (high - low + 1);
}

int main(int count, char **words) {
    int n, i;
    state = strtoull(words[1], NULL, 10);
    n = (int)between(1, 8);
    printf("%d\n", n);
    for (i = 1; i <= n; i++) {
        printf("%lld%c", between(1, 20), i < n ? ' ' : '\n');
    }
    return 0;
}
