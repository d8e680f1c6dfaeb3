"""The kinds of force, a file each, with one function: `add_force`. `kinds.py` lists them.

What is constant over a step (weight, wind, a body's own `force`) needs no kind: it is the `drive`.
"""
