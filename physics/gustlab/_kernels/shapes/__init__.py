"""The kinds of convex part that bodies are made of, a file each. `convex.py` is their interface."""
