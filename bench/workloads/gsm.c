#include <gsm.h>

#include "workload.h"

enum { FRAME = 160, PASSES = 10 };

int main(int argc, char** argv) {
  size_t frames = workload_size(argc, argv) * 60;
  short* samples = make_sound(frames * FRAME, 1);
  gsm encoder = gsm_create(), decoder = gsm_create();
  // Each pass codes what the one before it decoded.
  for (size_t i = 0; i < PASSES * frames; i++) {
    gsm_frame coded;
    gsm_encode(encoder, samples + i % frames * FRAME, coded);
    REQUIRE(gsm_decode(decoder, coded, samples + i % frames * FRAME) == 0);
  }
  report("decoded", frames, checksum(0, samples, frames * FRAME * sizeof *samples));
}
