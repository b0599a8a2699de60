/* All the vector intrinsics that huecc has: SSE and SSE2. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED
#include <emmintrin.h>
#endif
