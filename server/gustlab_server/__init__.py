"""The Gustlab server: rooms, people, protocol, storage and the command line.

Nothing here may be imported from outside: any module, class or function can change in any version.
What is promised is the `gustlab` command, the protocol and the stored data.
"""

__all__: list[str] = []
