"""Which bodies are near each other, where they touch, and when they will."""
