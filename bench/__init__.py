"""Benchmarks. Each module's `main` prints ratios from one run, and says if its targets are met."""
