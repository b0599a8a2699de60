// A variable's cleanup is not yet due while its initializer runs.
int printf(const char *, ...);

static void show(int *value) { printf("%d\n", *value); }

int main(void) {
  __attribute__((cleanup(show))) int outer = ({
    {
      __attribute__((cleanup(show))) int inner = 2;
      goto done;
    }
  done:
    1;
  });
}
