"""The kinds of shape, a file each: its fields, and what follows from them."""
