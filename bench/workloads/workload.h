// What the workloads share: repeatable inputs, and a checksum of what they produce. Each takes its
// size, where 100 is about a second of work, and perhaps a seed for another input.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))

static uint64_t random_state = 1;

static inline size_t workload_size(int argc, char** argv) {
  if (argc > 2) random_state = strtoul(argv[2], NULL, 10);
  return argc > 1 ? strtoul(argv[1], NULL, 10) : 100;
}

static inline uint32_t next_random(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return random_state >> 33;
}

static inline uint64_t checksum(uint64_t sum, const void* data, size_t size) {
  const unsigned char* bytes = data;
  for (size_t i = 0; i < size; i++) sum = (sum ^ bytes[i]) * 1099511628211u;
  return sum;
}

static inline void report(const char* what, size_t count, uint64_t sum) {
  printf("%s: %zu %016llx\n", what, count, (unsigned long long)sum);
}

// Lines of made-up words, a few of them far more frequent than the rest, with numbers and repeated
// phrases among them. It compresses about as well as prose.
static inline char* make_text(size_t size) {
  enum { WORDS = 4096, LONGEST = 64 };
  static char words[WORDS][12];
  static const char letters[] = "eeeeettttaaaooiiinnnsssrrhhlldcumfpgwybvk";
  for (int w = 0; w < WORDS; w++) {
    int length = 2 + next_random() % (w < 64 ? 3 : 9);
    for (int i = 0; i < length; i++) words[w][i] = letters[next_random() % (sizeof letters - 1)];
    words[w][length] = 0;
  }
  char* text = malloc(size + 2 * LONGEST);
  for (size_t end = 0; end < size;) {
    uint32_t choice = next_random() % 64;
    if (choice == 0) {
      end += sprintf(text + end, "%u", next_random() % 100000);
    } else if (choice < 4 && end > 4096) {
      size_t length = 8 + next_random() % (LONGEST - 8);
      memcpy(text + end, text + end - LONGEST - next_random() % (end - LONGEST), length);
      end += length;
    } else {
      uint32_t range = WORDS >> next_random() % 10;
      for (const char* p = words[next_random() % range]; *p; p++) text[end++] = *p;
    }
    text[end++] = choice > 58 ? '\n' : ' ';
  }
  text[size] = 0;
  return text;
}

// Interleaved samples of plucked strings over a little noise, made with integers alone.
static inline short* make_sound(size_t frames, int channels) {
  enum { LONGEST = 400, NOTE = 9000 };
  short* samples = malloc(frames * channels * sizeof *samples);
  for (int channel = 0; channel < channels; channel++) {
    int string[LONGEST], length = 0, at = 0;
    for (size_t i = 0; i < frames; i++) {
      if (i % NOTE == 0) {
        length = 50 + next_random() % (LONGEST - 50);
        for (int k = 0; k < length; k++) string[k] = (int)(next_random() % 24000) - 12000;
        at = 0;
      }
      int next = at + 1 == length ? 0 : at + 1;
      string[at] = (string[at] + string[next]) * 510 / 1024;
      samples[i * channels + channel] = string[at] + next_random() % 64;
      at = next;
    }
  }
  return samples;
}
