// Encodes sound, and decodes each packet as it comes.
#include <vorbis/vorbisenc.h>

#include "workload.h"

enum { CHANNELS = 2, CHUNK = 1000 };

struct codec {
  vorbis_info info;
  vorbis_comment comment;
  vorbis_dsp_state state;
  vorbis_block block;
  size_t count;
  uint64_t sum;
};
static struct codec encoder, decoder;

static void start(void) {
  ogg_packet headers[3];
  vorbis_info_init(&encoder.info);
  vorbis_info_init(&decoder.info);
  REQUIRE(vorbis_encode_init_vbr(&encoder.info, CHANNELS, 44100, 0.4f) == 0);
  vorbis_analysis_init(&encoder.state, &encoder.info);
  vorbis_block_init(&encoder.state, &encoder.block);
  vorbis_analysis_headerout(&encoder.state, &encoder.comment, headers, headers + 1, headers + 2);
  for (int i = 0; i < 3; i++)
    REQUIRE(vorbis_synthesis_headerin(&decoder.info, &decoder.comment, &headers[i]) == 0);
  vorbis_synthesis_init(&decoder.state, &decoder.info);
  vorbis_block_init(&decoder.state, &decoder.block);
}

static void decode(ogg_packet* packet) {
  float** samples;
  REQUIRE(vorbis_synthesis(&decoder.block, packet) == 0);
  vorbis_synthesis_blockin(&decoder.state, &decoder.block);
  int frames = vorbis_synthesis_pcmout(&decoder.state, &samples);
  if (frames > 0) decoder.sum = checksum(decoder.sum, samples[0], frames * sizeof(float));
  decoder.count += frames;
  vorbis_synthesis_read(&decoder.state, frames);
}

static void encode(const short* samples) {
  float** buffer = vorbis_analysis_buffer(&encoder.state, CHUNK);
  for (int i = 0; i < CHUNK * CHANNELS; i++)
    buffer[i % CHANNELS][i / CHANNELS] = samples[i] / 32768.f;
  vorbis_analysis_wrote(&encoder.state, CHUNK);
  while (vorbis_analysis_blockout(&encoder.state, &encoder.block) == 1) {
    ogg_packet packet;
    REQUIRE(vorbis_analysis(&encoder.block, &packet) == 0);
    encoder.sum = checksum(encoder.sum, packet.packet, packet.bytes);
    encoder.count += packet.bytes;
    decode(&packet);
  }
}

int main(int argc, char** argv) {
  size_t frames = workload_size(argc, argv) * 18 * CHUNK;
  const short* samples = make_sound(frames, CHANNELS);
  start();
  for (size_t i = 0; i < frames; i += CHUNK) encode(samples + i * CHANNELS);
  report("encoded", encoder.count, encoder.sum);
  report("decoded", decoder.count, decoder.sum);
}
