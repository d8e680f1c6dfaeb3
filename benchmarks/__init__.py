"""Accuracy and speed measurements; run them with `python -m benchmarks`."""
