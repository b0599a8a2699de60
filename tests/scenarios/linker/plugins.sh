# A plugin calls back into a program linked with -rdynamic, and its exit handlers run on dlclose.
echo '#include <stdio.h>
#include <stdlib.h>
int host_value(void), never_called(void);
static void leave(void) { puts("closed"); }
int lazy(void) { return never_called(); }
int start(void) { atexit(leave); return host_value(); }' > plugin.c
echo '#include <dlfcn.h>
#include <stdio.h>
int host_value(void) { return 42; }
int main(void) {
  void *plugin = dlopen("./plugin.so", RTLD_LAZY);
  printf("%d\n", ((int (*)(void))dlsym(plugin, "start"))());
  dlclose(plugin);
  puts("done");
}' > host.c
huecc -shared -fPIC plugin.c -o plugin.so
echo '{ host_*; };' > exports
for option in -rdynamic -Wl,--dynamic-list=exports -Wl,-E,--gc-sections; do
  huecc host.c $option
  prints $'42\nclosed\ndone' ./a.out
done
huecc host.c
lacks host_value readelf --dyn-syms a.out
