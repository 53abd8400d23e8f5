"""Which edges of a tree or a graph belong to one player's strategy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cgtkit.errors import InputError
from cgtkit.games import Game, Kind, Move
from cgtkit.games.game import table_key
from cgtkit.plots.trees.nodes import Link, Node
from cgtkit.solver import queries
from cgtkit.solver.players import Strategy, move_of
from cgtkit.values import Player
from cgtkit.words import shorten


@dataclass(frozen=True)
class Highlight:
    player: Player
    strategy: Strategy | None = None
    """Without one, the solver plays."""

    def links(self, root: Node, links: Sequence[Link], shared: bool) -> set[Link]:
        """One move of the player's and every reply, wherever play can then go."""
        onward: dict[Node, list[Link]] = {}
        for link in links:
            onward.setdefault(link.parent, []).append(link)
        states = [(root, starter) for starter in self._starters(root)]
        seen, chosen = set(states), set()
        for node, mover in states:
            moves = [link for link in onward.get(node, []) if shared or link.player is mover]
            if mover is self.player and moves:
                moves = self._choice(node.position, moves)
            for link in moves:
                chosen.add(link)
                if (state := (link.child, mover.opponent)) not in seen:
                    seen.add(state)
                    states.append(state)
        return chosen

    def note(self, root: Node) -> str:
        starters = self._starters(root)
        order = " or ".join("first" if who is self.player else "second" for who in starters)
        if self.strategy:
            return f"Highlighted: {self.player}'s strategy, moving {order}."
        aim = "wins" if queries.winner(root.position, starters[0]) else "holds the draw"
        return f"Highlighted: how {self.player} {aim}, moving {order}."

    def _starters(self, root: Node) -> list[Player]:
        starters = [root.to_move] if root.to_move else [self.player, self.player.opponent]
        if self.strategy:
            return starters
        for aim in (self.player, None):
            if good := [who for who in starters if queries.winner(root.position, who) is aim]:
                return good
        when = f"if {root.to_move} starts" if root.to_move else "whoever starts"
        raise InputError(
            f"{self.player} loses {shorten(repr(root.position))} {when}, so has no strategy to "
            f"highlight. Use strategy={self.player.opponent}."
        )

    def _choice(self, position: Game, links: list[Link]) -> list[Link]:
        for move in self._good_moves(position):
            # The move itself if it is drawn, or else its mirror image.
            same = [link for link in links if link.child.position == move.result]
            key = table_key(move.result)
            for link in same or (link for link in links if table_key(link.child.position) == key):
                if self.strategy or not link.is_struck:
                    return [link]
        return []

    def _good_moves(self, position: Game) -> Iterator[Move]:
        if self.strategy:
            yield move_of(self.strategy, position, self.player)
            return
        if best := queries.best_move(position, self.player):
            yield best
        # In a loopy game, a move that only keeps the win might go round a loop for ever.
        if Kind.of(position) is not Kind.LOOPY:
            yield from queries.winning_moves(position, self.player)
