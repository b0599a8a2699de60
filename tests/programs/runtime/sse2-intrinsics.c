// Each SSE and SSE2 intrinsic on a few operands. The expected sums come from gcc's own headers.
// skip: interpret
#include <cpuid.h>
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

static unsigned sums[400];
static int count;

static void mix(const void *value, size_t size) {
  for (size_t i = 0; i < size; ++i) sums[count] = sums[count] * 31 + ((const unsigned char *)value)[i];
  ++count;
}

#define SHOW(expression) do { __auto_type result = expression; mix(&result, sizeof result); } while (0)

static void compute(__m128 fa, __m128 fb, __m128d da, __m128d db, __m128i ia, __m128i ib, int n) {
#define T(name) SHOW(_mm_##name(fa, fb));
  T(add_ps) T(sub_ps) T(mul_ps) T(div_ps) T(add_ss) T(sub_ss) T(mul_ss) T(div_ss) T(min_ss)
  T(max_ss) T(min_ps) T(max_ps) T(and_ps) T(or_ps) T(xor_ps) T(andnot_ps) T(move_ss)
  T(unpacklo_ps) T(unpackhi_ps) T(cmpeq_ps) T(cmpeq_ss) T(cmplt_ps) T(cmplt_ss) T(cmple_ps)
  T(cmple_ss) T(cmpneq_ps) T(cmpneq_ss) T(cmpnlt_ps) T(cmpnlt_ss) T(cmpnle_ps) T(cmpnle_ss)
  T(cmpord_ps) T(cmpord_ss) T(cmpunord_ps) T(cmpunord_ss) T(cmpgt_ps) T(cmpgt_ss) T(cmpge_ps)
  T(cmpge_ss) T(cmpngt_ps) T(cmpngt_ss) T(cmpnge_ps) T(cmpnge_ss) T(comieq_ss) T(ucomieq_ss)
  T(comineq_ss) T(ucomineq_ss) T(comilt_ss) T(ucomilt_ss) T(comile_ss) T(ucomile_ss) T(comigt_ss)
  T(ucomigt_ss) T(comige_ss) T(ucomige_ss) T(movehl_ps) T(movelh_ps)
#undef T
#define T(name) SHOW(_mm_##name(fa));
  T(sqrt_ps) T(sqrt_ss) T(movemask_ps) T(cvtss_si32) T(cvtss_si64) T(cvttss_si32) T(cvttss_si64)
  T(cvtss_f32) T(cvtps_epi32) T(cvttps_epi32) T(cvtps_pd) T(castps_pd) T(castps_si128)
#undef T
#define T(name) SHOW(_mm_##name(n, n + 1, n + 2, n + 3));
  T(setr_ps) T(set_ps) T(setr_epi32) T(set_epi32)
#undef T
#define T(name) SHOW(_mm_##name(n));
  T(set1_ps) T(set_ss) T(set1_pd) T(set_sd) T(set1_epi8) T(set1_epi16) T(set1_epi32)
  T(set1_epi64x) T(cvtsi32_si128) T(cvtsi64_si128)
#undef T
#define T(name) SHOW(_mm_##name());
  T(setzero_ps) T(setzero_pd) T(setzero_si128)
#undef T
#define T(name) SHOW(_mm_##name(fa, n + 1));
  T(cvtsi32_ss) T(cvtsi64_ss)
#undef T
#define T(name) SHOW(_mm_##name(da, db));
  T(add_pd) T(sub_pd) T(mul_pd) T(div_pd) T(add_sd) T(sub_sd) T(mul_sd) T(div_sd) T(min_sd)
  T(max_sd) T(min_pd) T(max_pd) T(sqrt_sd) T(and_pd) T(or_pd) T(xor_pd) T(andnot_pd) T(move_sd)
  T(unpacklo_pd) T(unpackhi_pd) T(cmpeq_pd) T(cmpeq_sd) T(cmplt_pd) T(cmplt_sd) T(cmple_pd)
  T(cmple_sd) T(cmpneq_pd) T(cmpneq_sd) T(cmpnlt_pd) T(cmpnlt_sd) T(cmpnle_pd) T(cmpnle_sd)
  T(cmpord_pd) T(cmpord_sd) T(cmpunord_pd) T(cmpunord_sd) T(cmpgt_pd) T(cmpgt_sd) T(cmpge_pd)
  T(cmpge_sd) T(cmpngt_pd) T(cmpngt_sd) T(cmpnge_pd) T(cmpnge_sd) T(comieq_sd) T(ucomieq_sd)
  T(comineq_sd) T(ucomineq_sd) T(comilt_sd) T(ucomilt_sd) T(comile_sd) T(ucomile_sd) T(comigt_sd)
  T(ucomigt_sd) T(comige_sd) T(ucomige_sd)
#undef T
#define T(name) SHOW(_mm_##name(da));
  T(sqrt_pd) T(movemask_pd) T(cvtsd_si32) T(cvtsd_si64) T(cvttsd_si32) T(cvttsd_si64) T(cvtsd_f64)
  T(cvtpd_epi32) T(cvttpd_epi32) T(cvtpd_ps) T(castpd_ps) T(castpd_si128)
#undef T
#define T(name) SHOW(_mm_##name(n, n + 1));
  T(setr_pd) T(set_pd) T(set_epi64x)
#undef T
#define T(name) SHOW(_mm_##name(da, n + 1));
  T(cvtsi32_sd) T(cvtsi64_sd)
#undef T
#define T(name) SHOW(_mm_##name(ia));
  T(cvtepi32_pd) T(cvtepi32_ps) T(castsi128_ps) T(castsi128_pd) T(movemask_epi8) T(move_epi64)
  T(cvtsi128_si32) T(cvtsi128_si64)
#undef T
#define T(name) SHOW(_mm_##name(fa, db));
  T(cvtsd_ss)
#undef T
#define T(name) SHOW(_mm_##name(da, fb));
  T(cvtss_sd)
#undef T
#define T(name) SHOW(_mm_##name(ia, ib));
  T(add_epi8) T(add_epi16) T(add_epi32) T(add_epi64) T(sub_epi8) T(sub_epi16) T(sub_epi32)
  T(sub_epi64) T(and_si128) T(or_si128) T(xor_si128) T(andnot_si128) T(adds_epi8) T(adds_epu8)
  T(adds_epi16) T(adds_epu16) T(subs_epi8) T(subs_epu8) T(subs_epi16) T(subs_epu16) T(mullo_epi16)
  T(mulhi_epi16) T(mulhi_epu16) T(mul_epu32) T(madd_epi16) T(avg_epu8) T(avg_epu16) T(sad_epu8)
  T(min_epi16) T(max_epi16) T(min_epu8) T(max_epu8) T(cmpeq_epi8) T(cmpgt_epi8) T(cmplt_epi8)
  T(cmpeq_epi16) T(cmpgt_epi16) T(cmplt_epi16) T(cmpeq_epi32) T(cmpgt_epi32) T(cmplt_epi32)
  T(packs_epi16) T(packs_epi32) T(packus_epi16) T(unpacklo_epi8) T(unpacklo_epi16)
  T(unpacklo_epi32) T(unpacklo_epi64) T(unpackhi_epi8) T(unpackhi_epi16) T(unpackhi_epi32)
  T(unpackhi_epi64) T(sll_epi16) T(sll_epi32) T(sll_epi64) T(srl_epi16) T(srl_epi32) T(srl_epi64)
  T(sra_epi16) T(sra_epi32)
#undef T
#define T(name) SHOW(_mm_##name(n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9, n + 10, n + 11, n + 12, n + 13, n + 14, n + 15));
  T(setr_epi8) T(set_epi8)
#undef T
#define T(name) SHOW(_mm_##name(n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7));
  T(setr_epi16) T(set_epi16)
#undef T
#define T(name) SHOW(_mm_##name(ia, n + 1));
  T(slli_epi16) T(slli_epi32) T(slli_epi64) T(srli_epi16) T(srli_epi32) T(srli_epi64)
  T(srai_epi16) T(srai_epi32)
#undef T
  SHOW(_mm_shuffle_ps(fa, _mm_shuffle_ps(fb, fa, 0x1b), _MM_SHUFFLE(0, 3, 1, 2)));
  SHOW(_mm_shuffle_pd(da, db, _MM_SHUFFLE2(0, 1)));
  SHOW(_mm_shuffle_epi32(_mm_shufflelo_epi16(_mm_shufflehi_epi16(ia, 0x93), 0x4e), 0xb1));
  SHOW(_mm_insert_epi16(ia, _mm_extract_epi16(ia, 5), 2));
  SHOW(_mm_srli_si128(_mm_slli_si128(ia, 3), 5));
  SHOW(_mm_srai_epi16(_mm_slli_epi32(_mm_srli_epi64(ia, 9), 3), 2));
  SHOW(_mm_srai_epi32(ia, 40));
  _MM_TRANSPOSE4_PS(fa, fb, *(__m128 *)&ia, *(__m128 *)&da);
  SHOW(fb);
  SHOW(_rotl(0x80000001, n) + __rorw(0x1234, n) + __bsrd(n | 1));
}

static void move(__m128 f, __m128d d, __m128i i) {
  char *memory = _mm_malloc(64, 16);
  memset(memory, 0x11, 64);
#define STORE(name, offset, value) _mm_##name((void *)(memory + offset), value); mix(memory, 64);
  STORE(store_ps, 0, f) STORE(storeu_ps, 17, f) STORE(store_ss, 36, f) STORE(store1_ps, 48, f)
  STORE(storer_ps, 16, f) STORE(storeh_pi, 3, f) STORE(storel_pi, 30, f) STORE(stream_ps, 32, f)
  STORE(store_pd, 0, d) STORE(storeu_pd, 9, d) STORE(store_sd, 40, d) STORE(store1_pd, 16, d)
  STORE(storer_pd, 32, d) STORE(storeh_pd, 8, d) STORE(storel_pd, 48, d) STORE(stream_pd, 16, d)
  STORE(store_si128, 0, i) STORE(storeu_si128, 21, i) STORE(storel_epi64, 41, i)
  STORE(storeu_si16, 1, i) STORE(storeu_si32, 51, i) STORE(stream_si128, 32, i)
  STORE(stream_si32, 4, 77) STORE(stream_si64, 24, -5)
  _mm_maskmoveu_si128(i, i, memory + 7);
  _mm_clflush(memory), _mm_sfence(), _mm_lfence(), _mm_mfence(), _mm_pause();
  _mm_prefetch(memory, _MM_HINT_T0);
#define LOAD(name, offset) SHOW(_mm_##name((void *)(memory + offset)));
  LOAD(load_ps, 0) LOAD(loadu_ps, 5) LOAD(load_ss, 8) LOAD(load1_ps, 12) LOAD(loadr_ps, 16)
  LOAD(load_pd, 0) LOAD(loadu_pd, 5) LOAD(load_sd, 8) LOAD(load1_pd, 24) LOAD(loadr_pd, 16)
  LOAD(load_si128, 32) LOAD(loadu_si128, 3) LOAD(loadl_epi64, 9) LOAD(loadu_si16, 1) LOAD(loadu_si32, 7)
  SHOW(_mm_loadh_pi(_mm_loadl_pi(f, (void *)(memory + 8)), (void *)memory));
  SHOW(_mm_loadh_pd(d, (void *)memory));
  SHOW(_mm_loadl_pd(d, (void *)memory));
  _mm_free(memory);
}

int main(void) {
  static volatile int seeds[] = {3, 7000, 15, 255};
  for (int round = 0; round < 4; ++round) {
    const int n = seeds[round];
    const __m128 f = _mm_setr_ps(n * n * 0.37f + 1, 2.5f, 1e9f, 0.001f);
    const __m128d d = _mm_setr_pd(1.75, n * 0.3 * n);
    const __m128i i = _mm_setr_epi32(n * 12345u, -n, 0x7fff8000, 0x80fe017f);
    count = 0;
    compute(f, _mm_setr_ps(4.33f, n, -1, 0.001f), d, _mm_setr_pd(n / 15 * 1.75, -2), i,
            _mm_setr_epi32(n, round == 3 ? -n : 0, 0x7fff7fff, -1), n);
    move(f, d, i);
  }
  for (int index = 0; index < count; ++index) {
    printf("%08x%c", sums[index], index % 10 == 9 || index + 1 == count ? '\n' : ' ');
  }
  unsigned a, b, c, d;
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  printf("%d %x %d\n", __get_cpuid(1, &a, &b, &c, &d) && (d & bit_SSE2), _MM_GET_ROUNDING_MODE(),
         __rdtsc() != 0);
}
