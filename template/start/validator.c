// Reads an input from stdin, and decides whether it is legal.
//
// Exit with 0 if it is, or with 1 if it is not. What you print to stderr is shown as the reason.

#include <stdio.h>
#include <stdlib.h>

void require(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "%s\n", rule);
        exit(1);
    }
}

int main(void) {
    long long n = 0, value, count = 0;
    require(scanf("%lld", &n) == 1 && n >= 1, "n must be at least 1");
    while (scanf("%lld", &value) == 1) count++;
    require(count == n, "there must be n values");
    return 0;
}
