"""Measures the compiler's coloring code on graphs, against the best that can be done."""
