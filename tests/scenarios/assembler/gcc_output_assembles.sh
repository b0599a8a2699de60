source "$HERE/_compare.sh"
for flags in -O0 '-O2 -g -fPIC -fcf-protection'; do
  gcc -w $flags -S "$HERE/../debugging/_variables.c" -o source.s
  as source.s -o gnu.o
  huecc -c source.s -o ours.o
  same_objects gnu.o ours.o
done
