// Drives a compressor: the workload that includes this file defines `pack` and `unpack`.
#include "workload.h"

// Each returns the size of its output.
static size_t pack(char* out, size_t capacity, char* in, size_t size, int level);
static size_t unpack(char* out, size_t capacity, char* in, size_t size);

static void round_trip(char* text, size_t size, int level, int packings, int unpackings) {
  size_t capacity = 2 * size + 1024, packed_size = 0;
  char* packed = malloc(capacity);
  char* unpacked = malloc(size);
  while (packings-- > 0) packed_size = pack(packed, capacity, text, size, level);
  while (unpackings-- > 0) REQUIRE(unpack(unpacked, size, packed, packed_size) == size);
  REQUIRE(memcmp(text, unpacked, size) == 0);
  report("packed", packed_size, checksum(level, packed, packed_size));
  free(packed);
  free(unpacked);
}
