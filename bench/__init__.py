"""Benchmarks and on-demand checks of huecc on real programs."""
