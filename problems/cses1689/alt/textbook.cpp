// CSES 1689: Knight's Tour, the textbook approach in C++98
//
// Source: https://cses.fi/problemset/task/1689
// Time limit: 1000 ms
// Memory limit: 512 MB
//
// Backtracking that tries first the square with the fewest ways onward (Warnsdorff's rule).

#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};

// Each square's place in the tour, or 0 if it has not been visited.
static int number[8][8];

static bool is_open(int row, int column) {
    return 0 <= row && row < 8 && 0 <= column && column < 8 && number[row][column] == 0;
}

static int ways_onward(int row, int column) {
    int ways = 0;
    for (int move = 0; move < 8; move++) {
        if (is_open(row + DOWN[move], column + RIGHT[move])) ways++;
    }
    return ways;
}

static bool visit(int row, int column, int step) {
    number[row][column] = step;
    if (step == 64) return true;
    // The ways onward, and the move.
    std::vector<std::pair<int, int> > choices;
    for (int move = 0; move < 8; move++) {
        int y = row + DOWN[move];
        int x = column + RIGHT[move];
        if (is_open(y, x)) choices.push_back(std::make_pair(ways_onward(y, x), move));
    }
    std::sort(choices.begin(), choices.end());
    for (size_t i = 0; i < choices.size(); i++) {
        int move = choices[i].second;
        if (visit(row + DOWN[move], column + RIGHT[move], step + 1)) return true;
    }
    number[row][column] = 0;
    return false;
}

int main() {
    int x, y;
    if (std::scanf("%d %d", &x, &y) != 2) return 1;
    visit(y - 1, x - 1, 1);
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            std::printf("%d%c", number[row][column], column == 7 ? '\n' : ' ');
        }
    }
}
