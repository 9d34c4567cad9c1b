#include <stdio.h>
#include <string.h>

#define ITEMS 5
#define LIMIT 12

struct item {
    const char *name;
    int weight;
    int value;
};

static const struct item kit[ITEMS] = {
    {"tent", 6, 30},
    {"stove", 3, 14},
    {"camera", 2, 9},
    {"rope", 4, 16},
    {"novel", 1, 2},
};

static int table[ITEMS + 1][LIMIT + 1];

static int larger(int a, int b) { return a > b ? a : b; }

// table[i][w] is the best value from the first i items within weight w
int fill(int capacity)
{
    memset(table, 0, sizeof table);
    for (int i = 1; i <= ITEMS; i++) {
        for (int w = 0; w <= capacity; w++) {
            int skip = table[i - 1][w];
            if (kit[i - 1].weight > w) {
                table[i][w] = skip;
            } else {
                int take = table[i - 1][w - kit[i - 1].weight] + kit[i - 1].value;
                table[i][w] = larger(skip, take);
            }
        }
    }
    return table[ITEMS][capacity];
}

void trace(int i, int room)
{
    if (i == 0)
        return;
    if (table[i][room] == table[i - 1][room]) {
        trace(i - 1, room);
    } else {
        trace(i - 1, room - kit[i - 1].weight);
        printf("pack the %s\n", kit[i - 1].name);
    }
}

int main(void)
{
    int capacity;
    printf("Capacity in kg: ");
    if (scanf("%d", &capacity) != 1 || capacity < 0 || capacity > LIMIT) {
        puts("bad capacity");
        return 1;
    }
    printf("best value %d\n", fill(capacity));
    trace(ITEMS, capacity);
    return 0;
}
