// Luogu P1896: Non-attacking Kings, the textbook approach in C++98
//
// Source: https://www.luogu.com.cn/problem/P1896
// Time limit: 1000 ms
// Memory limit: 125 MB
//
// Dynamic programming over bit masks. The state is the number of rows, the last row's mask
// and the kings so far.

#include <bitset>
#include <cstdio>
#include <vector>

// Nine squares have 89 legal masks. The table is indexed by a mask's place in their list.
static long long ways[10][89][82];

int main() {
    int side, kings;
    if (std::scanf("%d %d", &side, &kings) != 2) return 1;
    std::vector<int> masks;
    for (int mask = 0; mask < (1 << side); mask++) {
        if ((mask & (mask << 1)) == 0) masks.push_back(mask);
    }
    int count = (int)masks.size();
    ways[0][0][0] = 1;
    for (int row = 0; row < side; row++) {
        for (int next = 0; next < count; next++) {
            int reach = masks[next] | masks[next] << 1 | masks[next] >> 1;
            int added = (int)std::bitset<9>(masks[next]).count();
            for (int last = 0; last < count; last++) {
                if ((masks[last] & reach) != 0) continue;
                for (int placed = added; placed <= kings; placed++) {
                    ways[row + 1][next][placed] += ways[row][last][placed - added];
                }
            }
        }
    }
    long long total = 0;
    for (int last = 0; last < count; last++) total += ways[side][last][kings];
    std::printf("%lld\n", total);
}
