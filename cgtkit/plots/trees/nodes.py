"""Which positions a game tree shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from cgtkit.games import Form, Game, Kind, Move
from cgtkit.games.game import table_key
from cgtkit.games.match import Turn
from cgtkit.runtime.limits import check_time
from cgtkit.solver.queries import best_move, is_winning, value, wins
from cgtkit.values import Left, Player, Right


@dataclass(eq=False)
class Node:
    position: Game
    history: tuple[Turn, ...] = ()
    to_move: Player | None = None
    """None in the textbook tree, which shows both players' options."""
    children: list["Node"] = field(default_factory=list)
    is_cut: bool = False
    """Does this position have options that are not shown?"""
    is_struck: bool = False
    """Is this a dominated option? Then its own options are left out."""

    def nodes(self) -> list["Node"]:
        """This node and all below it, level by level."""
        found = [self]
        for node in found:
            found += node.children
        return found

    def tree(self) -> dict["Node", list["Node"]]:
        return {node: node.children for node in self.nodes()}

    def links(self) -> list["Link"]:
        return [
            Link(node, child, child.history[-1][0], child.is_struck)
            for node in self.nodes()
            for child in node.children
        ]


class Link(NamedTuple):
    """An edge: one player's move from a node to another."""

    parent: Node
    child: Node
    player: Player
    is_struck: bool


@dataclass(frozen=True)
class TreeStyle:
    shared: bool = False
    """Show each move once, since both players have it."""
    symmetry: bool = False
    proof: bool = False
    dominated: bool = False

    def children(self, node: Node) -> Iterator[Node]:
        if node.is_struck:
            return
        for player in [node.to_move] if node.to_move else [Left] if self.shared else [Left, Right]:
            options = self._options(node, player)
            yield from _with_dominated_struck(list(options), player) if self.dominated else options

    def _options(self, node: Node, player: Player) -> Iterator[Node]:
        seen = set()
        for move in self._moves(node.position, player):
            key = table_key(move.result) if self.symmetry else move.result
            if key not in seen:
                seen.add(key)
                history = (*node.history, (player, move))
                yield Node(move.result, history, node.to_move and player.opponent)

    def _moves(self, position: Game, player: Player) -> Iterator[Move]:
        if self.proof and not position.is_over(player) and wins(position, player):
            # Not every winning move will do: some go round a loop for ever.
            if Kind.of(position) is Kind.LOOPY:
                yield from filter(None, [best_move(position, player)])
                return
            winning = (move for move in position.moves(player) if is_winning(move, player))
            # Leaving the fewest replies keeps the proof short.
            yield min(winning, key=lambda move: len(list(move.result.moves(player.opponent))))
        else:
            yield from position.moves(player)


def _with_dominated_struck(options: list[Node], player: Player) -> list[Node]:
    """Of several equal options, the first is kept."""
    worths = [value(option.position) * player.value for option in options]
    for number, (option, worth) in enumerate(zip(options, worths, strict=True)):
        option.is_struck = worth in worths[:number] or any(other > worth for other in worths)
    return options


def shares_moves(game: Game) -> bool:
    """A form is drawn as written, with both sides, even when it is a nimber."""
    return game.impartial and not isinstance(game, Form)


def grow(leaves: list[Node], style: TreeStyle, room: int) -> list[Node] | None:
    """Give the leaves their children, if there is room for all of them. Return the children."""
    broods = []
    for leaf in leaves:
        check_time()
        broods.append(list(islice(style.children(leaf), room + 1)))
        room -= len(broods[-1])
        if room < 0:
            return None
    for leaf, brood in zip(leaves, broods, strict=True):
        leaf.children = brood
    return [child for brood in broods for child in brood]
