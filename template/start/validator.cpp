// Reads an input from stdin, and decides whether it is legal.
//
// Exit with 0 if it is, or with 1 if it is not. What you print to stderr is shown as the reason.

#include <cstdlib>
#include <iostream>
using namespace std;

void require(bool holds, const char *rule) {
    if (!holds) {
        cerr << rule << '\n';
        exit(1);
    }
}

int main() {
    long long n, value, count = 0;
    require(cin >> n && n >= 1, "n must be at least 1");
    while (cin >> value) count++;
    require(count == n, "there must be n values");
    return 0;
}
