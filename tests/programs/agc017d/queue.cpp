// Order the vertices from the root outwards, and fold them backwards.
#include <cstdio>
#include <vector>

int main() {
    int vertices;
    scanf("%d", &vertices);
    std::vector<std::vector<int>> next(vertices + 1);
    for (int edge = 1, a, b; edge < vertices; ++edge) {
        scanf("%d %d", &a, &b);
        next[a].push_back(b), next[b].push_back(a);
    }
    std::vector<int> order{1}, parent(vertices + 1), value(vertices + 1);
    for (size_t i = 0; i < order.size(); ++i)
        for (int child : next[order[i]])
            if (child != parent[order[i]]) parent[child] = order[i], order.push_back(child);
    for (size_t i = order.size(); i-- > 1;) value[parent[order[i]]] ^= value[order[i]] + 1;
    puts(value[1] ? "Alice" : "Bob");
}
