// in-cpp
//
// Source:
// Time limit: 2000 ms
// Memory limit: 256 MB

#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(0);

    int n;
    cin >> n;
    vector<long long> values(n);
    for (int i = 0; i < n; i++) {
        cin >> values[i];
    }
    cout << accumulate(values.begin(), values.end(), 0LL) << '\n';
    return 0;
}
