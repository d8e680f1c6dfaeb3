"""Rooms at work: the asyncio tasks that drive them, their clients, and their leases."""
