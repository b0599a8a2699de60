#!/usr/bin/env bash
# usage: run.sh BUILD HUECC SECONDS TARGET...
# Runs each fuzzer in the folder BUILD for SECONDS, on seeds that HUECC makes from the file tests.
set -euo pipefail
shopt -s globstar

root=$(readlink -f "$(dirname "$0")/../..")
build=$(readlink -f "$1")
huecc=$(readlink -f "$2")
seconds=$3

# translate SUFFIX OPTION... makes a seed of each test program.
translate() {
  local source
  for source in "$root"/tests/programs/**/*.c; do
    # A few programs compile only with their own flags.
    "$huecc" -w "${@:2}" "$source" -o "$(basename "$source" .c)$1" 2>/dev/null || true
  done
}

# Mutations find more in short inputs without comments, so each paragraph becomes a seed too.
add_paragraphs() {
  sed -i -E 's,(^| +)// .*,,' ./*
  awk -v RS= '{ name = "paragraph" NR; print > name; close(name) }' ./*
}

seed() {
  local object
  case $1 in
    preprocess)
      cp --backup=numbered "$root"/tests/{preprocess,diagnostics}/**/*.c .
      add_paragraphs
      ;;
    compile) # The C library's headers are out of reach.
      cp --backup=numbered "$root"/tests/{programs,diagnostics,assembly}/**/*.c .
      sed -i -E -e 's/^#include <stdio.h>/int printf(const char *, ...);/' \
        -e '/^#include <(inttypes|pthread|signal|x86intrin)\.h>/d' ./*
      add_paragraphs
      ;;
    ssa) cp --backup=numbered "$root"/tests/ssa/**/*.ssa . && translate .ssa -O1 --emit=ssa ;;
    assemble) translate .s -O1 -S && split -l 20 "$root/tests/scenarios/assembler/_directives.s" ;;
    color) translate .o -O2 --registers=6 --export-allocation=. -c && rm ./*.o ;;
    link)
      translate .o -Os -fPIC -ffunction-sections -c
      for object in *.o; do ar rcD "$object.a" "$object"; done
      translate .so -Os -fPIC -shared -s
      ;;
  esac
}

for target in "${@:4}"; do
  folder=$root/.cache/fuzz/$target
  mkdir -p "$folder/corpus"
  [[ -d $folder/seeds ]] || (mkdir "$folder/seeds" && cd "$folder/seeds" && seed "$target")
  echo "fuzzing $target for $seconds s; the log and any finding go to $folder"
  "$build/tests/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len=8192 -timeout=30 -mutate_depth=2 \
    -rss_limit_mb=4096 -artifact_prefix="$folder/" "$folder"/{corpus,seeds} \
    </dev/null 2>"$folder/log" || { tail -n 60 "$folder/log" && exit 1; }
  tail -n 2 "$folder/log"
done
