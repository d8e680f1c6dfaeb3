"""Assignments: a lesson as steps, and each pupil's work on them. Nothing here needs a room."""
