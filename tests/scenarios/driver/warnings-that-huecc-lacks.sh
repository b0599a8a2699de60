# They are accepted and give no warning, not even that of a wider option with the same name.
echo 'int f(long text) { { const char *text = "a"; return *text; } }' > shadows.c
refuses 'Werror=shadow' huecc -c shadows.c -Werror -Wshadow
huecc -c shadows.c -Werror -Wshadow=compatible-local -Wanalyzer-double-free -Wenum-int-mismatch
