#include "frontend/parse/suggestions.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

namespace huecc::frontend {
namespace {

struct Header {
  std::string_view name;
  std::string_view declares;  // with a space on each side of each name
};

constexpr Header kHeaders[] = {
    {"assert.h", " assert static_assert "},
    {"ctype.h",
     " isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper"
     " isxdigit tolower toupper "},
    {"errno.h", " errno EDOM ERANGE EINVAL ENOMEM ENOENT EINTR EAGAIN "},
    {"fcntl.h", " open fcntl O_RDONLY O_WRONLY O_RDWR O_CREAT "},
    {"float.h", " FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON "},
    {"inttypes.h", " PRId32 PRId64 PRIu32 PRIu64 PRIx32 PRIx64 strtoimax strtoumax "},
    {"limits.h",
     " CHAR_BIT CHAR_MIN CHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN INT_MAX UINT_MAX"
     " LONG_MIN LONG_MAX ULONG_MAX LLONG_MIN LLONG_MAX ULLONG_MAX PATH_MAX "},
    {"math.h",
     " sqrt sqrtf pow powf exp log log2 log10 sin cos tan asin acos atan atan2 floor ceil round"
     " trunc fabs fabsf fmod fmin fmax hypot isnan isinf isfinite INFINITY NAN HUGE_VAL M_PI "},
    {"pthread.h", " pthread_t pthread_create pthread_join pthread_mutex_t pthread_mutex_lock "},
    {"setjmp.h", " jmp_buf setjmp longjmp "},
    {"signal.h", " signal raise sig_atomic_t SIGINT SIGTERM SIGSEGV "},
    {"stdalign.h", " alignas alignof "},
    {"stdarg.h", " va_list va_start va_arg va_end va_copy "},
    {"stdatomic.h", " atomic_int atomic_bool atomic_flag atomic_load atomic_store "},
    {"stdbool.h", " bool true false "},
    {"stddef.h", " NULL size_t ptrdiff_t wchar_t offsetof max_align_t nullptr_t "},
    {"stdint.h",
     " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t"
     " intmax_t uintmax_t SIZE_MAX INT32_MIN INT32_MAX UINT32_MAX INT64_MIN INT64_MAX UINT64_MAX "},
    {"stdio.h",
     " FILE EOF BUFSIZ stdin stdout stderr printf fprintf sprintf snprintf vprintf vfprintf"
     " vsnprintf scanf fscanf sscanf puts fputs putchar putc fputc getchar getc fgetc fgets fopen"
     " fclose fread fwrite fflush fseek ftell feof ferror perror remove rename SEEK_SET SEEK_END "},
    {"stdlib.h",
     " malloc calloc realloc free aligned_alloc exit abort atexit atoi atol atof strtol strtoul"
     " strtoll strtod qsort bsearch rand srand abs labs getenv system EXIT_SUCCESS EXIT_FAILURE"
     " RAND_MAX "},
    {"string.h",
     " memcpy memmove memset memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp"
     " strchr strrchr strstr strtok strdup strerror strspn strcspn "},
    {"time.h", " time time_t clock clock_t CLOCKS_PER_SEC localtime gmtime strftime mktime "},
    {"unistd.h", " read write close fork pipe sleep usleep getpid unlink ssize_t pid_t "},
    {"wchar.h", " wint_t wcslen wprintf WEOF "},
};

constexpr size_t kLongestName = 100;

// Insertions, deletions, substitutions and swaps of neighbours each count one.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substitution = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view HeaderDeclaring(std::string_view name) {
  const std::string word = " " + std::string(name) + " ";
  for (const Header& header : kHeaders) {
    if (header.declares.contains(word)) return header.name;
  }
  return {};
}

NearestName::NearestName(const Interner& names, NameId wanted)
    : names_(names),
      wanted_(names[wanted]),
      limit_(wanted_.size() <= kLongestName ? wanted_.size() / 3 : 0) {}

void NearestName::Consider(NameId candidate) {
  if (!candidate || limit_ == 0) return;
  const std::string_view text = names_[candidate];
  if (text.starts_with("__") && !wanted_.starts_with('_')) return;  // the library's own
  if (text.size() > wanted_.size() + limit_ || wanted_.size() > text.size() + limit_) return;
  const size_t distance = EditDistance(wanted_, text);
  if (distance == 0 || distance > limit_) return;
  best_ = candidate;
  limit_ = distance - 1;
}

}  // namespace huecc::frontend
