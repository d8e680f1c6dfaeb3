"""Work on tables of integers."""

from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table

LOW_HALF = 0xFFFFFFFF
"""Two numbers that sort together share an item: one << 32 | other."""


@kernel
def fill(table: Table[int], count: int, value: int) -> None:
    resize(table, count)
    for row in range(count):
        table[row] = value


@inline
def append_if(table: Table[int], item: int, wanted: bool) -> None:
    """Without a branch, for where the processor could not predict it."""
    table[append(table)] = item
    table.count -= not wanted


@kernel
def sort_by_digit(
    source: Table[int], target: Table[int], bins: Table[int], shift: int, bits: int
) -> None:
    """One pass of a radix sort, by the `bits` bits above `shift`."""
    mask = (1 << bits) - 1
    fill(bins, mask + 2, 0)
    for item in source:
        bins[(item >> shift & mask) + 1] += 1
    before = 0
    for digit in range(mask + 1):
        before = bins[digit] = before + bins[digit]
    for item in source:
        digit = item >> shift & mask
        target[bins[digit]] = item
        bins[digit] += 1


@kernel
def sort(table: Table[int]) -> None:
    """Shell's sort, with Knuth's strides: an insertion sort for the usual few items."""
    stride = 1
    while 3 * stride + 1 < table.count // 3:
        stride = 3 * stride + 1
    while stride:
        for row in range(stride, table.count):
            item, place = table[row], row
            while place >= stride and table[place - stride] > item:
                table[place] = table[place - stride]
                place -= stride
            table[place] = item
        stride //= 3


@inline
def bits_for(count: int) -> int:
    """How many bits it takes to number that many rows."""
    bits = 1
    while 1 << bits < count:
        bits += 1
    return bits
