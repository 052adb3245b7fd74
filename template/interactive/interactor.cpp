// Plays the judge. It is called as: interactor INPUT OUTPUT ANSWER
//
// INPUT holds what the judge knows: here a bound and a secret. stdin and stdout are the solution.
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

#include <fstream>
#include <iostream>
#include <string>
using namespace std;

const int MAX_QUERIES = 30;

int wrong(const string &reason) {
    cerr << reason << '\n';
    return 1;
}

int main(int, char **words) {
    ifstream input(words[1]);
    long long bound, secret, number;
    input >> bound >> secret;
    // endl flushes. Without that, the solution never sees the line.
    cout << bound << endl;
    for (int turn = 0; turn <= MAX_QUERIES; turn++) {
        string kind;
        if (!(cin >> kind >> number) || number < 1 || number > bound) return wrong("no legal query");
        if (kind == "!") return number == secret ? 0 : wrong("that is not the secret");
        if (kind != "?") return wrong("neither ? nor !");
        cout << (secret > number ? "above" : "not above") << endl;
    }
    return wrong("too many queries");
}
