/*
 * Numerical Methods, lab 2.
 * Integrates the bell curve by Simpson's rule, then uses Newton's
 * method to find the point below which a given share of it lies.
 */
#include <math.h>
#include <stdio.h>

#define TOLERANCE 1e-9
#define MAX_STEPS 40

static double bell(double x)
{
    return exp(-x * x / 2.0) / sqrt(2.0 * M_PI);
}

double simpson(double (*f)(double), double lo, double hi, int strips)
{
    if (strips % 2 != 0)
        strips++; /* the rule needs an even number */
    double width = (hi - lo) / strips;
    double total = f(lo) + f(hi);
    for (int i = 1; i < strips; i++) {
        double weight = (i % 2 == 1) ? 4.0 : 2.0;
        total += weight * f(lo + i * width);
    }
    return total * width / 3.0;
}

int newton(double share, double *root)
{
    double x = 0.0, error;
    int steps = 0;
    do {
        double slope = bell(x);
        if (slope < TOLERANCE)
            return -1;
        error = 0.5 + simpson(bell, 0.0, x, 200) - share;
        x -= error / slope;
        steps++;
    } while (fabs(error) > TOLERANCE && steps < MAX_STEPS);
    *root = x;
    return steps;
}

int main(void)
{
    const double shares[] = {0.5, 0.9, 0.95, 0.99};
    for (int k = 0; k < 4; k++) {
        double z;
        int used = newton(shares[k], &z);
        if (used < 0) {
            fprintf(stderr, "curve too flat\n");
            return 1;
        }
        printf("%.2f -> %.5f (%d steps)\n", shares[k], z, used);
    }
    return 0;
}
