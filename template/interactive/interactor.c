// Plays the judge. It is called as: interactor INPUT OUTPUT ANSWER
//
// INPUT holds what the judge knows: here a bound and a secret. stdin and stdout are the solution.
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

#include <stdio.h>

#define MAX_QUERIES 30

int wrong(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 1;
}

int main(int count, char **words) {
    FILE *input = fopen(words[1], "r");
    long long bound, secret, number;
    char kind;
    int turn;
    if (!input || fscanf(input, "%lld %lld", &bound, &secret) != 2) return 3;
    printf("%lld\n", bound);
    for (turn = 0; turn <= MAX_QUERIES; turn++) {
        // Without this, the solution never sees the line.
        fflush(stdout);
        if (scanf(" %c %lld", &kind, &number) != 2 || number < 1 || number > bound) {
            return wrong("no legal query");
        }
        if (kind == '!') return number == secret ? 0 : wrong("that is not the secret");
        if (kind != '?') return wrong("neither ? nor !");
        puts(secret > number ? "above" : "not above");
    }
    return wrong("too many queries");
}
