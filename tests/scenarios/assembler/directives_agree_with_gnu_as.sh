source "$HERE/_compare.sh"
as "$HERE/_directives.s" -o gnu.o
huecc -c "$HERE/_directives.s" -o ours.o
same_objects gnu.o ours.o
shows 'COMDAT group section .*\[once\]' readelf -g ours.o
