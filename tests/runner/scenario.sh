# Runs the scenario "$1" in an empty folder. The first command that fails ends it.
set -Eeu
trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR

huecc() { "$HUECC" "$@"; }

fail() {
  echo "line ${BASH_LINENO[-3]}: $*" >&2
  exit 1
}

# prints TEXT COMMAND...: the command succeeds, and its output is TEXT.
prints() {
  local output
  output=$("${@:2}") || fail "'${*:2}' ended with status $?"
  [[ $output == "$1" ]] || fail "'${*:2}' printed '$output', not '$1'"
}

# shows PATTERN COMMAND...: it succeeds, and a line of its output or errors matches the pattern.
shows() {
  "${@:2}" >.output 2>&1 || fail "'${*:2}' ended with status $?: $(<.output)"
  grep -qE -- "$1" .output || fail "'${*:2}' did not show '$1': $(<.output)"
}

# lacks PATTERN COMMAND...: it succeeds, and no line matches.
lacks() {
  "${@:2}" >.output 2>&1 || fail "'${*:2}' ended with status $?: $(<.output)"
  ! grep -E -- "$1" .output >&2 || fail "'${*:2}' showed '$1'"
}

# refuses PATTERN COMMAND...: it ends with status 1, and a line of its errors matches.
refuses() {
  local status=0
  "${@:2}" 2>.output || status=$?
  ((status == 1)) || fail "'${*:2}' ended with status $status, not 1: $(<.output)"
  grep -qE -- "$1" .output || fail "'${*:2}' did not say '$1': $(<.output)"
}

source "$1"
