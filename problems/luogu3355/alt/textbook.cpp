// Luogu P3355: Coexisting Knights, the textbook approach in C++98
//
// Source: https://www.luogu.com.cn/problem/P3355
// Time limit: 1000 ms
// Memory limit: 125 MB
//
// The answer is the free squares less a maximum matching of light squares to dark ones.
// Dinic's algorithm finds that matching as a maximum flow.

#include <cstdio>
#include <queue>
#include <vector>

static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static const int SOURCE = 200 * 200;
static const int SINK = SOURCE + 1;

static bool blocked[200][200];
// Each node's edges. Edge `e ^ 1` is the reverse of edge `e`.
static std::vector<int> edges[SINK + 1];
static std::vector<int> target;
static std::vector<bool> has_room;
static std::vector<int> level;
static std::vector<size_t> next_edge;

static void add_edge(int from, int to, bool room) {
    edges[from].push_back((int)target.size());
    target.push_back(to);
    has_room.push_back(room);
}

static void join(int from, int to) {
    add_edge(from, to, true);
    add_edge(to, from, false);
}

// Finds each node's distance from the source. Returns whether the sink can be reached.
static bool find_levels() {
    level.assign(SINK + 1, -1);
    std::queue<int> queue;
    level[SOURCE] = 0;
    queue.push(SOURCE);
    while (!queue.empty()) {
        int node = queue.front();
        queue.pop();
        for (size_t i = 0; i < edges[node].size(); i++) {
            int edge = edges[node][i];
            if (has_room[edge] && level[target[edge]] < 0) {
                level[target[edge]] = level[node] + 1;
                queue.push(target[edge]);
            }
        }
    }
    return level[SINK] >= 0;
}

// Sends one unit along a shortest path. No edge is tried twice for one set of levels.
static bool push(int node) {
    if (node == SINK) return true;
    while (next_edge[node] < edges[node].size()) {
        int edge = edges[node][next_edge[node]++];
        if (has_room[edge] && level[target[edge]] == level[node] + 1 && push(target[edge])) {
            has_room[edge] = false;
            has_room[edge ^ 1] = true;
            return true;
        }
    }
    return false;
}

static void add_square(int row, int column, int side) {
    int square = row * side + column;
    if ((row + column) % 2 == 1) {
        join(square, SINK);
        return;
    }
    join(SOURCE, square);
    for (int move = 0; move < 8; move++) {
        int y = row + DOWN[move];
        int x = column + RIGHT[move];
        if (0 <= y && y < side && 0 <= x && x < side && !blocked[y][x]) join(square, y * side + x);
    }
}

int main() {
    int side, blocks;
    if (std::scanf("%d %d", &side, &blocks) != 2) return 1;
    for (int i = 0; i < blocks; i++) {
        int row, column;
        if (std::scanf("%d %d", &row, &column) != 2) return 1;
        blocked[row - 1][column - 1] = true;
    }
    int knights = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            if (blocked[row][column]) continue;
            add_square(row, column, side);
            knights++;
        }
    }
    while (find_levels()) {
        next_edge.assign(SINK + 1, 0);
        while (push(SOURCE)) knights--;
    }
    std::printf("%d\n", knights);
}
