"""The kinds of force, a file each. `spec.py` lists them."""
