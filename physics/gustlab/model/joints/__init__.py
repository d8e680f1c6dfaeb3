"""The kinds of joint, a file each. `spec.py` lists them."""
