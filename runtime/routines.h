// What the helper routines share. They have the names and the behaviour of libgcc's, so that
// objects from both compilers can be linked by either.
#pragma once

typedef unsigned long Word;
typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

// Weak, since a program may bring its own version of one routine and still need its neighbours.
// Hidden, so that a shared library neither exports its copy nor calls it through the PLT.
#define ROUTINE __attribute__((weak, visibility("hidden")))

static inline Word high_word(UnsignedWide value) { return (Word)(value >> 64); }
static inline UnsignedWide join_words(Word high, Word low) {
  return (UnsignedWide)high << 64 | low;
}
