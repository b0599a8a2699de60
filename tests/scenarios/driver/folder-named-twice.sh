# A folder is searched once, however it is spelled.
mkdir wrapper real
ln -s real link
printf '#ifndef WRAPPER\n#define WRAPPER\n#include_next <next.h>\n#endif\n' > wrapper/next.h
echo real > real/next.h
prints real huecc -E -P -Iwrapper -I./wrapper -Imissing -Ireal - <<< '#include <next.h>'
shows 'wrapper/next.h' huecc -M -Ilink -Iwrapper -isystem real - <<< '#include <next.h>'
