// The simplest program that is plainly right. Small inputs are all it has to handle.

#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n, value, total = 0;
    cin >> n;
    while (cin >> value) {
        total += value;
    }
    cout << total << '\n';
    return 0;
}
