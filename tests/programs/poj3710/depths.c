/* Right within the statement: a cycle's length is the difference of two depths, plus one. */
#include <stdio.h>
#include <string.h>

#define ROW 200
static struct { int count, to[ROW], edge[ROW]; } arcs[100];
static int depth[100], on_cycle[100], used[500], loops[100], visits;

static int search(int vertex, int its_depth) {
    int value = 0;
    depth[vertex] = its_depth;
    for (int i = 0; i < arcs[vertex].count; ++i) {
        int next = arcs[vertex].to[i], edge = arcs[vertex].edge[i];
        if (used[edge]) continue;
        used[edge] = 1;
        if (depth[next]) {
            loops[next] ^= (depth[vertex] - depth[next] + 1) % 2;
            on_cycle[vertex] = next;
            continue;
        }
        int above = search(next, its_depth + 1);
        if (!on_cycle[next]) value ^= above + 1;
        else if (on_cycle[next] != vertex) on_cycle[vertex] = on_cycle[next];
    }
    return value ^ loops[vertex];
}

static void add_arc(int from, int to, int edge) {
    int slot = arcs[from].count++;
    arcs[from].to[slot] = to, arcs[from].edge[slot] = edge;
}

int main(void) {
    int graphs, vertices, edges, a, b;
    while (scanf("%d", &graphs) == 1) {
        int total = 0;
        while (graphs--) {
            scanf("%d %d", &vertices, &edges);
            for (int v = 1; v <= vertices; ++v) arcs[v].count = depth[v] = on_cycle[v] = loops[v] = 0;
            memset(used, 0, sizeof used);
            for (int edge = 0; edge < edges; ++edge) {
                scanf("%d %d", &a, &b);
                add_arc(a, b, edge), add_arc(b, a, edge);
            }
            visits = 1;
            total ^= search(1, visits);
        }
        puts(total ? "Sally" : "Harry");
    }
    return 0;
}
