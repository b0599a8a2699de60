#include <zstd.h>

#include "round_trip.h"

static size_t pack(char* out, size_t capacity, char* in, size_t size, int level) {
  size_t length = ZSTD_compress(out, capacity, in, size, level);
  REQUIRE(!ZSTD_isError(length));
  return length;
}

static size_t unpack(char* out, size_t capacity, char* in, size_t size) {
  return ZSTD_decompress(out, capacity, in, size);
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 40000;
  char* text = make_text(size);
  round_trip(text, size, 1, 8, 15);
  round_trip(text, size, 3, 6, 15);
  round_trip(text, size, 7, 2, 10);
  round_trip(text, size / 8, 17, 1, 1);
}
