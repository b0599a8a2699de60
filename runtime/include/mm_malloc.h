/* Aligned memory for vectors. */
#ifndef _MM_MALLOC_H_INCLUDED
#define _MM_MALLOC_H_INCLUDED

#include <stdlib.h>

/* <stdlib.h> declares it only if POSIX is asked for. */
extern int __aligned_allocate(void **, size_t, size_t) __asm__("posix_memalign");

static __inline__ void *_mm_malloc(size_t __size, size_t __alignment) {
  void *__memory;
  if (__alignment < sizeof(void *)) __alignment = sizeof(void *);
  return __aligned_allocate(&__memory, __alignment, __size) == 0 ? __memory : NULL;
}

static __inline__ void _mm_free(void *__memory) { free(__memory); }

#endif
