"""The iterative solver, for islands that are too large or too busy for the exact one."""
