// launch REPORT COMMAND...: runs the command, and writes its wall time, CPU time and peak memory
// to the file REPORT. A child of Python would count Python's memory as its own.
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char** environ;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

int main(int argc, char** argv) {
  pid_t child;
  int status;
  struct rusage usage;
  double start = now();
  if (argc < 3 || posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ) != 0) return 127;
  if (wait4(child, &status, 0, &usage) < 0) return 127;
  double wall = now() - start;
  FILE* report = fopen(argv[1], "w");
  if (!report) return 127;
  fprintf(report, "%f %f %ld\n", wall, seconds(usage.ru_utime) + seconds(usage.ru_stime),
          usage.ru_maxrss * 1024);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
