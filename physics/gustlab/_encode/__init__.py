"""Turns the parts of a scene into the kernels' rows."""
