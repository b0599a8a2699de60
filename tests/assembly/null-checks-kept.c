// flags: -fno-delete-null-pointer-checks
void complain(void);
int read_then_check(int *p) {
  int value = *p;
  if (!p) complain();
  return value;
}
// check: call complain
