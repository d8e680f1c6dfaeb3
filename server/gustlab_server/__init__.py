"""The Gustlab server: rooms, people, protocol, storage and the command line. All internal."""
