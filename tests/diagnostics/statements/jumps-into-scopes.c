void release(int *);
void f(int n) {
  goto array;    // error: scope of a variable length array
  goto pointer;  // error: variably modified
  goto cleanup;  // error: with a cleanup
  { int a[n]; array: a[0] = 0; goto array; goto out; }
  { typedef int (*row)[n]; pointer:; }
  { int c __attribute__((cleanup(release))); cleanup:; }
out:
  switch (n) {
    case 0: n = ({ case 1: 2; });  // error: statement expression
      int late[n];
    default: late[0] = 0;  // error: scope of a variable length array
  }
}
