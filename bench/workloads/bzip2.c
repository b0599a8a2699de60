#include <bzlib.h>

#include "round_trip.h"

static size_t pack(char* out, size_t capacity, char* in, size_t size, int level) {
  unsigned length = capacity;
  REQUIRE(BZ2_bzBuffToBuffCompress(out, &length, in, size, level, 0, 0) == BZ_OK);
  return length;
}

static size_t unpack(char* out, size_t capacity, char* in, size_t size) {
  unsigned length = capacity;
  REQUIRE(BZ2_bzBuffToBuffDecompress(out, &length, in, size, 0, 0) == BZ_OK);
  return length;
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 50000;
  round_trip(make_text(size), size, 9, 1, 2);
}
