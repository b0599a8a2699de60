// A long initializer is not copied from constant data if that would lose bits or effects.
int printf(const char *, ...);

struct pair { int number; const char *text; };
static int calls;
static int count(void) { return ++calls; }

int main(void) {
  const char *texts[] = {(struct pair){count(), "first"}.text, "", "", "", "", "", "", "", "", 0};
  printf("%s %d\n", texts[0], calls);

  struct { long address : 48, tag : 16; int rest[9]; } tagged = {(long)&calls, 5, {1, 2, 3, 4, 5, 6, 7, 8, 9}};
  printf("%d\n", (int)tagged.tag);
}
