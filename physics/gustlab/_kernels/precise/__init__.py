"""The precise solver: events at their true time, and an energy–momentum integrator between them.

Start at `events.py`. It knows rows, forces and contact points, and no kind of shape or joint.
"""
