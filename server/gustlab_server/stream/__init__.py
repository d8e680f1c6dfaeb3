"""From a room to the messages that each client is owed. Synchronous, like the room."""
