// The run-time half of -fprofile-generate and --count. Each instrumented object counts in an image
// (ssa/profile/image.h), and at exit this adds the images to their files on disk.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>

#include "routines.h"

enum { kWordsPerRecord = 4 };
static const Word kProfileMagic = 0x0a464f5250455548;

struct Image {
  Word magic, version, record_count, counter_count, vote_count;
  Word rest[];  // the records, the total, the counters, the votes and the checksum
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
  const struct Callee* callees;  // up to a pair of zeros; null unless this is a profile
};

static struct Unit* units;

static Word* total_of(struct Image* image) {
  return image->rest + kWordsPerRecord * image->record_count;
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
static struct Image* image_after(struct Image* image) {
  return (struct Image*)(checksum_of(image) + 1);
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
    for (const struct Callee* callee = unit->callees; callee && callee->id; ++callee) {
      if (callee->address == address) return callee->id;
    }
  }
  return 0;
}

static int describe_same_code(struct Image* image, struct Image* earlier) {
  return memcmp(image, earlier, size_before(image, total_of(image))) == 0 &&
         *checksum_of(earlier) == compute_checksum(earlier);
}

static void add_earlier_runs(struct Image* image, struct Image* earlier) {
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

// A profile has a file to itself. The counts of all objects that name one file follow each other.
static int share_file(const struct Unit* first, const struct Unit* second) {
  if (first->image->magic == kProfileMagic) return first == second;
  return first->image->magic == second->image->magic && strcmp(first->path, second->path) == 0;
}

static int is_first_in_file(const struct Unit* unit) {
  const struct Unit* first = units;
  while (!share_file(first, unit)) first = first->next;
  return first == unit;
}

// Copies the images of a file, since other threads may still be counting. Returns their size, and
// does nothing else if `copy` is null.
static long copy_images(const struct Unit* first, Word total, char* copy) {
  long size = 0;
  for (const struct Unit* unit = first; unit; unit = unit->next) {
    if (!share_file(first, unit)) continue;
    const size_t length = size_before(unit->image, image_after(unit->image));
    if (copy) {
      struct Image* const image = memcpy(copy + size, unit->image, length);
      *total_of(image) = total;
      for (Word i = 0; i < image->vote_count; ++i)
        votes_of(image)[i].leader = id_of(votes_of(image)[i].leader);
    }
    size += (long)length;
  }
  return size;
}

// A file that is damaged, or that describes other code, is simply replaced. Returns 0 or -errno.
static long update_file(long file, const struct Unit* first, Word total) {
  const long size = copy_images(first, total, NULL);
  char* const bytes = malloc(2 * size + 1);
  if (!bytes) return -ENOMEM;
  copy_images(first, total, bytes);
  struct Image* const start = (struct Image*)bytes;
  struct Image* const end = (struct Image*)(bytes + size);

  ask_kernel(SYS_flock, file, LOCK_EX, 0);  // runs that end together take turns
  int adds_up = ask_kernel(SYS_read, file, (long)end, size + 1) == size;
  for (struct Image* image = start; adds_up && image != end; image = image_after(image))
    adds_up = describe_same_code(image, (struct Image*)((char*)image + size));
  for (struct Image* image = start; image != end; image = image_after(image)) {
    if (adds_up) add_earlier_runs(image, (struct Image*)((char*)image + size));
    *checksum_of(image) = compute_checksum(image);
  }
  ask_kernel(SYS_lseek, file, 0, SEEK_SET);
  const long written = ask_kernel(SYS_write, file, (long)bytes, size);
  free(bytes);
  if (written != size) return written < 0 ? written : -ENOSPC;
  return ask_kernel(SYS_ftruncate, file, size, 0);
}

// After the program's own destructors, whose priorities start at 101.
__attribute__((destructor(100))) static void write_files(void) {
  Word total = 0;
  for (struct Unit* unit = units; unit; unit = unit->next) {
    if (unit->image->magic != kProfileMagic) continue;
    for (Word i = 0; i < unit->image->counter_count; ++i) total += counters_of(unit->image)[i];
  }
  for (const struct Unit* unit = units; unit; unit = unit->next) {
    if (!is_first_in_file(unit)) continue;
    const long file = open_making_folders(unit->path);
    const long error = file < 0 ? file : update_file(file, unit, total);
    if (file >= 0) ask_kernel(SYS_close, file, 0, 0);
    if (error < 0) {
      fprintf(stderr, "huecc: cannot write the %s '%s': %s\n",
              unit->image->magic == kProfileMagic ? "profile" : "counts", unit->path,
              strerror((int)-error));
    }
  }
}
