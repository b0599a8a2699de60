// flags: -fexceptions
void release(int *);
void work(void) {
  int held __attribute__((cleanup(release))) = 1; // error: not supported with -fexceptions
}
