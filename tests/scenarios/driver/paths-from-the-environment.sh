# An empty item in a list of folders is the working folder. An empty list has no item.
echo here > here.h
echo '#include <here.h>' > main.c
CPATH=:missing prints here huecc -E -P main.c
CPATH= refuses 'cannot find the header' huecc -E main.c
