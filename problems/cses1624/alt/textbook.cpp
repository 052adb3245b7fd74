// CSES 1624: Chessboard and Queens, the textbook approach in C++98
//
// Source: https://cses.fi/problemset/task/1624
// Time limit: 1000 ms
// Memory limit: 512 MB
//
// Backtracking, row by row, with a flag for each column and each diagonal.

#include <cstdio>

static char board[8][9];
static bool column_taken[8];
static bool rising_taken[15];
static bool falling_taken[15];

static void mark(int row, int column, bool taken) {
    column_taken[column] = taken;
    rising_taken[row + column] = taken;
    falling_taken[7 + row - column] = taken;
}

static int count(int row) {
    if (row == 8) return 1;
    int ways = 0;
    for (int column = 0; column < 8; column++) {
        if (board[row][column] == '*' || column_taken[column]) continue;
        if (rising_taken[row + column] || falling_taken[7 + row - column]) continue;
        mark(row, column, true);
        ways += count(row + 1);
        mark(row, column, false);
    }
    return ways;
}

int main() {
    for (int row = 0; row < 8; row++) {
        if (std::scanf("%8s", board[row]) != 1) return 1;
    }
    std::printf("%d\n", count(0));
}
