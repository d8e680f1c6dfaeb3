"""The compiled core of the engine. `step.py` is the place to start reading."""
