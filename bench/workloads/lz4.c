#include <lz4.h>
#include <lz4hc.h>

#include "round_trip.h"

static size_t pack(char* out, size_t capacity, char* in, size_t size, int level) {
  return level ? LZ4_compress_HC(in, out, size, capacity, level)
               : LZ4_compress_default(in, out, size, capacity);
}

static size_t unpack(char* out, size_t capacity, char* in, size_t size) {
  return LZ4_decompress_safe(in, out, size, capacity);
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 40000;
  char* text = make_text(size);
  round_trip(text, size, 0, 25, 60);
  round_trip(text, size, 9, 2, 60);
}
