#include <stdio.h>

int main(void) {
    long total = START, value;
    if (scanf("%ld", &value) != 1) return 1;
    while (scanf("%ld", &value) == 1) total += value;
    printf("%ld\n", total);
}
