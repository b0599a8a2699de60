#include <zlib.h>

#include "round_trip.h"

static size_t pack(char* out, size_t capacity, char* in, size_t size, int level) {
  uLongf length = capacity;
  REQUIRE(compress2((Bytef*)out, &length, (Bytef*)in, size, level) == Z_OK);
  return length;
}

static size_t unpack(char* out, size_t capacity, char* in, size_t size) {
  uLongf length = capacity;
  REQUIRE(uncompress((Bytef*)out, &length, (Bytef*)in, size) == Z_OK);
  printf("crc %lx\n", crc32(0, (Bytef*)out, length));
  return length;
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 50000;
  char* text = make_text(size);
  round_trip(text, size, 1, 2, 4);
  round_trip(text, size, 6, 1, 4);
}
