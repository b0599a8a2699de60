#include <lame.h>

#include "workload.h"

static void encode(short* samples, size_t frames, vbr_mode mode) {
  lame_t lame = lame_init();
  lame_set_VBR(lame, mode);
  REQUIRE(lame_init_params(lame) == 0);
  size_t capacity = 2 * frames + 16384;
  unsigned char* mp3 = malloc(capacity);
  int size = lame_encode_buffer_interleaved(lame, samples, frames, mp3, capacity);
  REQUIRE(size >= 0);
  size += lame_encode_flush(lame, mp3 + size, capacity - size);
  report("mp3", size, checksum(0, mp3, size));
  lame_close(lame);
  free(mp3);
}

int main(int argc, char** argv) {
  size_t frames = workload_size(argc, argv) * 10000;
  short* samples = make_sound(frames, 2);
  encode(samples, frames, vbr_off);
  encode(samples, frames, vbr_mtrh);
}
