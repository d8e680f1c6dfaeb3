"""Numba extensions that let the kernels read as plain physics: structs, vectors and lanes."""
