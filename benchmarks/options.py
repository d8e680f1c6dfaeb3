"""What the command line asks of each benchmark."""

from dataclasses import dataclass

from tests.physics.cases import CASES, Case


@dataclass(frozen=True)
class Options:
    quick: bool
    only: str

    @property
    def runs(self) -> int:
        return 1 if self.quick else 3

    def wants(self, name: str) -> bool:
        return self.only in name

    def cases(self) -> list[Case]:
        """A quick run takes only the usual numbers of each kind of problem."""
        return [c for c in CASES if self.wants(c.kind) and not (self.quick and c.numbers)]
