// Prints one input, and exits with 0. It is called as: gen SEED
//
// The same seed must always give the same input. Small inputs find most bugs.

#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

mt19937_64 rng;

long long between(long long low, long long high) { return low + rng() % (high - low + 1); }

int main(int, char **words) {
    rng.seed(strtoull(words[1], nullptr, 10));
    int n = between(1, 8);
    cout << n << '\n';
    for (int i = 1; i <= n; i++) {
        cout << between(1, 20) << (i < n ? ' ' : '\n');
    }
    return 0;
}
