"""The rules of a room: plain synchronous code, with no socket and no clock of its own."""
