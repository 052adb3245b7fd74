// The simplest program that is plainly right. Small inputs are all it has to handle.

#include <stdio.h>

int main(void) {
    long long value, total = 0;
    scanf("%*d");
    while (scanf("%lld", &value) == 1) {
        total += value;
    }
    printf("%lld\n", total);
    return 0;
}
