"""Cutting a board into its connected areas."""

from __future__ import annotations

from collections.abc import Iterator


def connected_areas(rows: list[str], wall: str, diagonal: bool) -> Iterator[tuple[str, int]]:
    """Yield the cells and the width of each connected area, cropped and walled in."""
    # One bit for each cell, with a wall after each row so that a step sideways cannot wrap round.
    text, stride = wall.join(rows) + wall, len(rows[0]) + 1
    rest = int("".join(["0" if letter == wall else "1" for letter in reversed(text)]), 2)
    while rest:
        area, grown = 0, rest & -rest
        while grown != area:
            area = grown
            wide = area | area << 1 | area >> 1
            tall = wide if diagonal else area
            grown = (wide | tall << stride | tall >> stride) & rest
        rest ^= area
        bits = f"{area:0{len(text)}b}"[::-1]
        kept = "".join(
            [letter if bit == "1" else wall for letter, bit in zip(text, bits, strict=True)]
        )
        top, bottom = bits.index("1") // stride, bits.rindex("1") // stride
        lines = [kept[row * stride : (row + 1) * stride] for row in range(top, bottom + 1)]
        start = stride - max(len(line.lstrip(wall)) for line in lines)
        end = max(len(line.rstrip(wall)) for line in lines)
        yield "".join(line[start:end] for line in lines), end - start
