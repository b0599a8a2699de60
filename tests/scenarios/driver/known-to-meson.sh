# Meson chooses the flags of the compiler and of the linker by these words.
shows 'Free Software Foundation' huecc --version
shows 'GNU' huecc -Wl,--version
