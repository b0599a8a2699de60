// The address of a weak symbol may be null, even where an initializer is otherwise constant.
extern int missing(void) __attribute__((weak));

int main(void) {
  int chosen[9] = {missing ? 1 : 0, 2, 3, 4, 5, 6, 7, 8, 9};
  _Bool tested[9] = {missing, 1, 1, 1, 1, 1, 1, 1, 1};
  return chosen[0] + tested[0];
}
