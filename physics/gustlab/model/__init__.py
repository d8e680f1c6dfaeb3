"""The scene format: a spec for each part of a scene, with its fields' units and ranges."""
