// Misere Nim, with a heap for each edge at a root.
#include <cstdio>
#include <vector>

static std::vector<int> next[100];

static int value(int vertex, int parent) {
    int total = 0;
    for (int child : next[vertex])
        if (child != parent) total ^= value(child, vertex) + 1;
    return total;
}

int main() {
    for (int trees; scanf("%d", &trees) == 1;) {
        int total = 0, vertices;
        bool large = false;
        while (trees--) {
            scanf("%d", &vertices);
            for (int v = 1; v <= vertices; ++v) next[v].clear();
            for (int edge = 1, a, b; edge < vertices; ++edge) {
                scanf("%d %d", &a, &b);
                next[a].push_back(b), next[b].push_back(a);
            }
            total ^= value(1, 0);
            for (int child : next[1]) large |= value(child, 1) > 0;
        }
        puts((total != 0) == large ? "PP" : "QQ");
    }
}
