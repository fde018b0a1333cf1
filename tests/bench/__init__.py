"""Benchmarks: `make bench`. pytest does not run them."""
