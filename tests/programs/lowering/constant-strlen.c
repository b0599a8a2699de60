// As in gcc and clang, the length of a string literal may initialize a static object.
#include <stdio.h>
#include <string.h>

static const struct { const char *word; int length; } keyword = {"while", strlen("while")};

int main(void) { printf("%s %d\n", keyword.word, keyword.length); }
