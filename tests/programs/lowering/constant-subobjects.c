// A static initializer may copy a struct that is a member or an element of a const object.
int printf(const char *, ...);

struct style { int width : 5; char name[3]; const char *note; };
struct theme { int id; struct style body, title; };

static const struct theme theme = {1, {2, "ab", "body"}, {3, "cd"}};
static const struct style styles[] = {{4, "ef", "first"}, {5, "gh", "second"}};

struct style copies[] = {theme.body, theme.title, styles[1]};

int main(void) {
  for (int i = 0; i < 3; i++)
    printf("%d %s %s\n", copies[i].width, copies[i].name, copies[i].note ? copies[i].note : "-");
}
