"""The direct solver: the impulses, each within its limits, that give all rows their target rates.

That is a mixed linear complementarity problem. Nothing here knows of time, joints or contacts.
"""
