#include <stdlib.h>
#include <string.h>

#define BUCKETS 64

typedef struct entry {
    char *key;
    int value;
    struct entry *next;
} entry;

static entry *table[BUCKETS];

/* djb2, by Dan Bernstein */
static unsigned hash(const char *s)
{
    unsigned h = 5381;
    while (*s != '\0')
        h = (h << 5) + h + (unsigned char)*s++;
    return h % BUCKETS;
}

int table_put(const char *key, int value)
{
    unsigned slot = hash(key);
    entry *e;
    for (e = table[slot]; e != NULL; e = e->next) {
        if (strcmp(e->key, key) == 0) {
            e->value = value;
            return 0;
        }
    }
    e = malloc(sizeof *e);
    if (!e)
        return -1;
    e->key = malloc(strlen(key) + 1);
    if (!e->key)
        goto fail;
    strcpy(e->key, key);
    e->value = value;
    e->next = table[slot];
    table[slot] = e;
    return 1;
fail:
    free(e);
    return -1;
}

int table_get(const char *key, int fallback)
{
    entry *e = table[hash(key)];
    while (e && strcmp(e->key, key) != 0)
        e = e->next;
    return e ? e->value : fallback;
}

void table_clear(void)
{
    for (int i = 0; i < BUCKETS; i++) {
        while (table[i]) {
            entry *dead = table[i];
            table[i] = dead->next;
            free(dead->key);
            free(dead);
        }
    }
}
