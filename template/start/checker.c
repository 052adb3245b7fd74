// Decides whether an output is right. It is called as: checker INPUT OUTPUT ANSWER
//
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void wrong(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

int main(int count, char **words) {
    FILE *input = fopen(words[1], "r"), *output = fopen(words[2], "r"), *answer = fopen(words[3], "r");
    char got[1001], expected[1001];
    if (!input || !output || !answer) return 3;

    // Replace this with the problem's own rule.
    while (fscanf(answer, "%1000s", expected) == 1) {
        if (fscanf(output, "%1000s", got) != 1 || strcmp(got, expected) != 0) {
            wrong("the output is not the answer");
        }
    }
    if (fscanf(output, "%1000s", got) == 1) wrong("extra output");
    return 0;
}
