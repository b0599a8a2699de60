"""Experiments on allocators and passes, by exact counts."""
