// An offset that just fits 32 bits no longer does once a slot's own offset is added.
static volatile long far = 0x7ffffff0;
static char *volatile escaped;

__attribute__((noinline)) int in_frame(long below, long above) {
  char first[4000], second[4000];
  escaped = first, escaped[0] = 1;
  escaped = second, escaped[0] = 2;
  char *low_first = first + below, *low_second = second + below;
  char *high_first = first + above, *high_second = second + above;
  return low_first[0x7ffffff0] + low_second[0x7ffffff0] + high_first[-0x7ffffff0] +
         high_second[-0x7ffffff0];
}

int main(void) { return in_frame(-far, far) != 6; }
