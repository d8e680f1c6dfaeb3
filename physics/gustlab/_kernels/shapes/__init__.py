"""The kinds of shape, a file each."""
