"""Builds real projects with their own build systems, and runs their own tests."""
