"""Working memory of one step.

A step reads the lasting state, works here, and writes back only at its end. So it can start over
when a table is full, and a body can start over in the other solver.
"""
