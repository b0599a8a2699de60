// A const pointer does not make its target constant, and a union's zeros may not be all of it.
int printf(const char *, ...);

struct settings { const char *name; char *cursor; };
struct settings *const settings = &(struct settings){"old"};

int main(void) {
  settings->name = "new";
  settings->cursor = (char *)16;
  const char *arguments[] = {settings->name, "", "", "", "", "", "", "", "", 0};
  printf("%s %ld\n", arguments[0], (long)(settings->cursor + 1));

  const union { struct { int low, high; }; char *pointer; } mixed = {.high = 1};
  printf("%lx\n", (long)(mixed.pointer + 1));
}
