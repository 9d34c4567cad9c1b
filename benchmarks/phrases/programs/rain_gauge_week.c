#include <stdio.h>
#define DAYS 7

/* index of the biggest value */
int wettest(float mm[], int n)
{
    int best = 0;
    for (int i = 1; i < n; i++)
        if (mm[i] > mm[best])
            best = i;
    return best;
}

int main(void)
{
    float rain[DAYS];
    float sum = 0;
    int dry = 0, d;

    for (d = 0; d < DAYS; d++) {
        printf("Day %d: ", d + 1);
        scanf("%f", &rain[d]);
        if (rain[d] < 0) {
            printf("Cannot be negative\n");
            return 1;
        }
        sum += rain[d];
        if (rain[d] == 0)
            dry++;
    }

    for (d = 0; d < DAYS; d++) {
        for (int s = 0; s < (int) rain[d]; s++)
            putchar('*');
        putchar('\n');
    }

    printf("Average %.1f mm\n", sum / DAYS);
    printf("Dry days: %d\n", dry);
    printf("Wettest: day %d\n", wettest(rain, DAYS) + 1);
    return 0;
}
