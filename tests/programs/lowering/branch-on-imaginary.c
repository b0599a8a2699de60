// An imaginary constant is not zero, though its real part is.
int printf(const char *, ...);

int main(void) {
  volatile int zero = 0;
  printf("%s %s\n", zero == 1i ? "equal" : "unequal", zero != 0i ? "unequal" : "equal");
}
