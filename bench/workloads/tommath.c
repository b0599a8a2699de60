// Modular powers, products, quotients and decimal digits of large numbers.
#include <tommath.h>

#include "workload.h"

#define TRY(call) REQUIRE((call) == MP_OKAY)

static void randomize(mp_int* number, size_t size) {
  unsigned char bytes[4096];
  for (size_t i = 0; i < size; i++) bytes[i] = next_random() | (i == size - 1);
  TRY(mp_from_ubin(number, bytes, size));
}

int main(int argc, char** argv) {
  size_t rounds = workload_size(argc, argv) / 2;
  static char digits[4096];
  uint64_t sum = 0;
  mp_int a, b, c, d;
  TRY(mp_init_multi(&a, &b, &c, &d, NULL));
  for (size_t round = 0; round < rounds; round++) {
    randomize(&a, 4096);
    randomize(&b, 2048);
    TRY(mp_mul(&a, &b, &c));
    TRY(mp_div(&c, &b, &d, NULL));
    REQUIRE(mp_cmp(&a, &d) == MP_EQ);
    randomize(&b, 192);
    randomize(&c, 192);
    TRY(mp_exptmod(&a, &b, &c, &d));
    TRY(mp_lcm(&d, &b, &c));
    TRY(mp_to_radix(&c, digits, sizeof digits, NULL, 10));
    sum = checksum(sum, digits, strlen(digits));
  }
  report("digits", rounds, sum);
}
