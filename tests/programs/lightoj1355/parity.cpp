// A single edge is a bridge. A bundle fuses, and leaves its parity.
#include <cstdio>
#include <utility>
#include <vector>

static std::vector<std::pair<int, int>> next[1000];

static int value(int vertex, int parent) {
    int total = 0;
    for (auto [child, copies] : next[vertex])
        if (child != parent) total ^= copies == 1 ? value(child, vertex) + 1 : value(child, vertex) ^ copies % 2;
    return total;
}

int main() {
    int cases, vertices;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; ++number) {
        scanf("%d", &vertices);
        for (int v = 0; v < vertices; ++v) next[v].clear();
        for (int edge = 1, a, b, copies; edge < vertices; ++edge) {
            scanf("%d %d %d", &a, &b, &copies);
            next[a].push_back({b, copies}), next[b].push_back({a, copies});
        }
        printf("Case %d: %s\n", number, value(0, -1) ? "Emily" : "Jolly");
    }
}
