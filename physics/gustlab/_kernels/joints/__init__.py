"""The kinds of joint, a file each, with one function: `add_rows`. `kinds.py` lists them."""
