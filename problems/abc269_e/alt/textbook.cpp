// AtCoder ABC 269 E: Last Rook, the textbook approach in C++98
//
// Source: https://atcoder.jp/contests/abc269/tasks/abc269_e
// Time limit: 2000 ms
// Memory limit: 1024 MB
//
// One binary search for the empty row, and another for the empty column.

#include <cstdlib>
#include <iostream>

// The rooks in the first `rows` rows and the first `columns` columns.
static int ask(int rows, int columns) {
    // endl flushes, so that the judge sees the question.
    std::cout << "? 1 " << rows << " 1 " << columns << std::endl;
    int rooks;
    if (!(std::cin >> rooks) || rooks < 0) std::exit(1);
    return rooks;
}

static int empty_line(int side, bool is_row) {
    int low = 1;
    int high = side;
    while (low < high) {
        int middle = (low + high) / 2;
        int rooks = is_row ? ask(middle, side) : ask(side, middle);
        if (rooks == middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int main() {
    int side;
    if (!(std::cin >> side)) return 1;
    int row = empty_line(side, true);
    int column = empty_line(side, false);
    std::cout << "! " << row << " " << column << std::endl;
}
