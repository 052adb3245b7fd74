// in-c
//
// Source:
// Time limit: 2000 ms
// Memory limit: 256 MB

#include <stdio.h>

int main(void) {
    int n, i;
    long long value, total = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%lld", &value);
        total += value;
    }
    printf("%lld\n", total);
    return 0;
}
