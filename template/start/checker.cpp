// Decides whether an output is right. It is called as: checker INPUT OUTPUT ANSWER
//
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
using namespace std;

void wrong(const string &reason) {
    cerr << reason << '\n';
    exit(1);
}

int main(int, char **words) {
    ifstream input(words[1]), output(words[2]), answer(words[3]);

    // Replace this with the problem's own rule.
    string got, expected;
    while (answer >> expected) {
        if (!(output >> got) || got != expected) wrong("expected " + expected);
    }
    if (output >> got) wrong("extra output");
    return 0;
}
