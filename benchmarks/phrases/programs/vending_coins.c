#include <stdio.h>
int main(void) {
    int coins[] = {50, 20, 10, 5, 2, 1};
    int owed, used = 0;
    scanf("%d", &owed);
    for (int i = 0; i < 6; i++) {
        int n = owed / coins[i];
        if (n > 0) printf("%d x %dp\n", n, coins[i]);
        owed %= coins[i]; used += n;
    }
    printf("%d coins\n", used);
    return 0;
}
