// The run-time half of -fprofile-generate. Each instrumented file counts in an image of its profile
// (ssa/profile/plan.h), and at exit this adds the image to the file on disk.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>

#include "routines.h"

enum { kWordsPerFunction = 4 };

struct Image {
  Word magic, version, function_count, counter_count, vote_count;
  Word rest[];  // the functions, the total, the counters, the votes and the checksum
};

struct Vote {
  Word leader;  // an address while the program runs, and an ID in the file
  Word lead;
  Word calls;
};

struct Callee {
  Word address;
  Word id;
};

struct Unit {
  struct Unit* next;
  const char* path;
  struct Image* image;
  const struct Callee* callees;  // up to a pair of zeros
};

static struct Unit* units;

static Word* total_of(struct Image* image) {
  return image->rest + kWordsPerFunction * image->function_count;
}
static Word* counters_of(struct Image* image) { return total_of(image) + 1; }
static struct Vote* votes_of(struct Image* image) {
  return (struct Vote*)(counters_of(image) + image->counter_count);
}
static Word* checksum_of(struct Image* image) {
  return (Word*)(votes_of(image) + image->vote_count);
}
static size_t size_before(const struct Image* image, const void* end) {
  return (size_t)((const char*)end - (const char*)image);
}

static Word compute_checksum(struct Image* image) {
  const Word* const end = checksum_of(image);
  Word hash = 0xcbf29ce484222325;
  for (const Word* word = (const Word*)image; word != end; ++word)
    hash = (hash ^ *word) * 0x100000001b3;
  return hash;
}

// Votes for different callees cancel out, so one that has a majority ends up in the lead.
static void add_votes(struct Vote* vote, Word callee, Word count) {
  if (vote->leader == callee) {
    vote->lead += count;
  } else if (vote->lead >= count) {
    vote->lead -= count;
  } else {
    vote->leader = callee;
    vote->lead = count - vote->lead;
  }
}

ROUTINE void __huecc_profile_vote(struct Vote* vote, Word callee) {
  ++vote->calls;
  add_votes(vote, callee, 1);
}

// A child must not report again what its parent has counted.
static void forget_counts(void) {
  for (struct Unit* unit = units; unit; unit = unit->next) {
    Word* const first = counters_of(unit->image);
    memset(first, 0, (size_t)(checksum_of(unit->image) - first) * sizeof(Word));
  }
}

ROUTINE void __huecc_profile_register(struct Unit* unit) {
  if (!units) pthread_atfork(NULL, NULL, forget_counts);
  unit->next = units;
  units = unit;
}

static Word id_of(Word address) {
  for (const struct Unit* unit = units; unit && address; unit = unit->next) {
    for (const struct Callee* callee = unit->callees; callee->id; ++callee) {
      if (callee->address == address) return callee->id;
    }
  }
  return 0;
}

// A file that is damaged, or that describes other code, is simply replaced.
static void add_earlier_runs(struct Image* image, struct Image* earlier) {
  if (memcmp(image, earlier, size_before(image, total_of(image))) != 0) return;
  if (*checksum_of(earlier) != compute_checksum(earlier)) return;
  *total_of(image) += *total_of(earlier);
  for (Word i = 0; i < image->counter_count; ++i) counters_of(image)[i] += counters_of(earlier)[i];
  for (Word i = 0; i < image->vote_count; ++i) {
    const struct Vote old = votes_of(earlier)[i];
    votes_of(image)[i].calls += old.calls;
    add_votes(&votes_of(image)[i], old.leader, old.lead);
  }
}

// A program may use names such as `open` for its own purposes. An error comes back as -errno.
static long ask_kernel(long number, long first, long second, long third) {
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third)
                   : "rcx", "r11", "memory");
  return number;
}

static long open_making_folders(const char* path) {
  const long flags = O_RDWR | O_CREAT | O_CLOEXEC;
  const long file = ask_kernel(SYS_open, (long)path, flags, 0666);
  if (file != -ENOENT) return file;
  char folder[strlen(path) + 1];
  memcpy(folder, path, sizeof folder);
  for (char* slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    ask_kernel(SYS_mkdir, (long)folder, 0777, 0);
  }
  return ask_kernel(SYS_open, (long)path, flags, 0666);
}

// Works on a copy, since other threads may still be counting. Returns 0 or -errno.
static long update_file(long file, const struct Unit* unit, Word total) {
  const long size = (long)size_before(unit->image, checksum_of(unit->image) + 1);
  struct Image* const image = malloc(2 * size);
  if (!image) return -ENOMEM;
  memcpy(image, unit->image, size);
  *total_of(image) = total;
  for (Word i = 0; i < image->vote_count; ++i)
    votes_of(image)[i].leader = id_of(votes_of(image)[i].leader);

  ask_kernel(SYS_flock, file, LOCK_EX, 0);  // runs that end together take turns
  struct Image* const earlier = (struct Image*)((char*)image + size);
  if (ask_kernel(SYS_read, file, (long)earlier, size) == size) add_earlier_runs(image, earlier);
  *checksum_of(image) = compute_checksum(image);
  ask_kernel(SYS_lseek, file, 0, SEEK_SET);
  const long written = ask_kernel(SYS_write, file, (long)image, size);
  free(image);
  if (written != size) return written < 0 ? written : -ENOSPC;
  return ask_kernel(SYS_ftruncate, file, size, 0);
}

// After the program's own destructors, whose priorities start at 101.
__attribute__((destructor(100))) static void write_profiles(void) {
  Word total = 0;
  for (struct Unit* unit = units; unit; unit = unit->next) {
    for (Word i = 0; i < unit->image->counter_count; ++i) total += counters_of(unit->image)[i];
  }
  for (const struct Unit* unit = units; unit; unit = unit->next) {
    const long file = open_making_folders(unit->path);
    const long error = file < 0 ? file : update_file(file, unit, total);
    if (file >= 0) ask_kernel(SYS_close, file, 0, 0);
    if (error < 0)
      fprintf(stderr, "huecc: cannot write the profile '%s': %s\n", unit->path,
              strerror((int)-error));
  }
}
