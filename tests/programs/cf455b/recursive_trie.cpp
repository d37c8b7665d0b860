// The usual solution: an array trie, and one recursive search for each ability.
#include <cstdio>

static int child[100001][26], nodes = 1;
static char word[100001];

static bool can_force(int node, bool when_stuck) {
    bool stuck = true, found = false;
    for (int next : child[node])
        if (next) stuck = false, found |= !can_force(next, when_stuck);
    return stuck ? when_stuck : found;
}

int main() {
    int words, rounds;
    scanf("%d %d", &words, &rounds);
    while (words--) {
        scanf("%s", word);
        int node = 0;
        for (char* letter = word; *letter; ++letter) {
            int& next = child[node][*letter - 'a'];
            if (!next) next = nodes++;
            node = next;
        }
    }
    bool can_win = can_force(0, false), can_lose = can_force(0, true);
    puts(can_win && (can_lose || rounds % 2) ? "First" : "Second");
}
