# A file as editors really save it gives the same object as a clean one.
mkdir clean 'with spaces'
printf '%s\n' '#define TEXT "ab\' 'cd" /* note */' '#if 1' 'const char *größe = TEXT; // end' '#endif' > clean/a.c
(cd clean && huecc -c a.c)
same() { cat > 'with spaces/a.c'; (cd 'with spaces' && huecc -Werror -c a.c); cmp clean/a.o 'with spaces/a.o'; }

{ printf '\xef\xbb\xbf'; cat clean/a.c; } | same
sed 's/$/\r/' clean/a.c | same
tr '\n' '\r' < clean/a.c | same
head -c -1 clean/a.c | same
LC_ALL=C sed 's/note/caf\xe9/' clean/a.c | same
sed 's/\\$/\\ \t/' clean/a.c | same
sed 's/ö/\\u00f6/' clean/a.c | same
sed 's/^#if/\f#if/' clean/a.c | same
huecc -c 'with spaces/a.c'
