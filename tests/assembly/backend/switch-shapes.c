void a(void), b(void), c(void), d(void), e(void);
void dense(int x) {
  switch (x) {
    case 0: a(); break;
    case 1: b(); break;
    case 2: c(); break;
    case 4: d(); break;
    case 5: e(); break;
  }
}
// check: jmp \*%r

void blank(int x) {
  switch (x) {
    case ' ':
    case '\t':
    case '\r':
    case '(': a();
  }
}
// check: blank:
// check: btq
