// Draws the Mandelbrot set. The inner loop keeps all of its values in registers:
//   huecc -O2 -S -o - examples/mandelbrot.c
#include <stdio.h>

enum { WIDTH = 78, HEIGHT = 30, LIMIT = 500 };

static int escape_time(double real, double imaginary) {
  double x = 0, y = 0;
  int steps = 0;
  while (steps < LIMIT && x * x + y * y <= 4) {
    double next_x = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next_x;
    steps++;
  }
  return steps;
}

int main(void) {
  static const char shades[] = " .,:;-=+*%";
  for (int row = 0; row < HEIGHT; row++) {
    for (int column = 0; column < WIDTH; column++) {
      int steps = escape_time(column * 3.0 / WIDTH - 2.2, row * 2.4 / HEIGHT - 1.2);
      putchar(steps == LIMIT ? '@' : shades[steps < 20 ? steps / 2 : 9]);
    }
    putchar('\n');
  }
  return 0;
}
