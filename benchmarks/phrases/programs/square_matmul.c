#include <stdio.h>
#define N 3

void mul(int a[N][N], int b[N][N], int c[N][N])
{
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            int s = 0;
            for (int k = 0; k < N; k++)
                s += a[i][k] * b[k][j];
            c[i][j] = s;
        }
    }
}

int trace(int m[N][N])
{
    int t = 0;
    for (int i = 0; i < N; i++)
        t += m[i][i];
    return t;
}

int main(void)
{
    int x[N][N] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    int y[N][N] = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    int z[N][N];
    mul(x, y, z);
    for (int r = 0; r < N; r++) {
        for (int q = 0; q < N; q++)
            printf("%4d", z[r][q]);
        printf("\n");
    }
    printf("trace = %d\n", trace(z));
    return 0;
}
