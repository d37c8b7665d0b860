// The usual solution: a search that pops each cycle off its stack and keeps only the cycle's parity.
// Whatever grows from a popped vertex is discarded, which the statement makes safe.
#include <cstdio>
#include <utility>
#include <vector>

static std::vector<std::pair<int, int>> arcs[100];
static std::vector<int> stack;
static bool seen[100], popped[100], used[500];

static int search(int vertex) {
    int value = 0;
    seen[vertex] = true;
    stack.push_back(vertex);
    for (auto [next, edge] : arcs[vertex]) {
        if (used[edge]) continue;
        used[edge] = true;
        if (seen[next]) {
            while (!stack.empty() && stack.back() != next) popped[stack.back()] = true, stack.pop_back();
            continue;
        }
        int before = stack.size(), above = search(next);
        if (!popped[next]) value ^= above + 1, stack.resize(before);
        else if (popped[vertex]) return above + 1;  // on the way back down a cycle, count its edges
        else value ^= above % 2;                    // it has above + 2 edges
    }
    return popped[vertex] ? 0 : value;
}

int main() {
    for (int graphs; scanf("%d", &graphs) == 1;) {
        int total = 0;
        while (graphs--) {
            int vertices, edges;
            scanf("%d %d", &vertices, &edges);
            for (int v = 1; v <= vertices; ++v) arcs[v].clear(), seen[v] = popped[v] = false;
            for (int edge = 0, a, b; edge < edges; ++edge) {
                scanf("%d %d", &a, &b);
                arcs[a].push_back({b, edge}), arcs[b].push_back({a, edge}), used[edge] = false;
            }
            stack.clear();
            total ^= search(1);
        }
        puts(total ? "Sally" : "Harry");
    }
}
