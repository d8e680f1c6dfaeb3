"""The event-driven solver: true impact times, and forces from a direct solve."""
