"""The vector solver for crowds. It finds the forces between their bodies, and nothing else.

Start at `solver.py`. A contact goes from `sieve.py` and `narrow_phase.py` through `packing.py` to
`sweeps.py`, and back through `unpacking.py`. `tunnelling.py` then checks the way that the bodies
went, and `untangling.py` where they ended.
"""
