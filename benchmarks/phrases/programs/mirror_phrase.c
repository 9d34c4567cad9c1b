#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Returns 1 if the text reads the same in both directions. */
int is_palindrome(const char *text)
{
    int left = 0;
    int right = strlen(text) - 1;

    while (left < right) {
        if (!isalpha(text[left])) {
            left++;
        } else if (!isalpha(text[right])) {
            right--;
        } else {
            if (tolower(text[left]) != tolower(text[right]))
                return 0;
            left++;
            right--;
        }
    }
    return 1;
}

int main(void)
{
    char phrase[128];

    printf("Enter a phrase: ");
    if (fgets(phrase, sizeof phrase, stdin) == NULL) {
        fprintf(stderr, "No input\n");
        return 1;
    }
    phrase[strcspn(phrase, "\n")] = '\0'; // drop the newline

    if (is_palindrome(phrase))
        printf("\"%s\" is a palindrome\n", phrase);
    else
        printf("\"%s\" is not a palindrome\n", phrase);
    return 0;
}
