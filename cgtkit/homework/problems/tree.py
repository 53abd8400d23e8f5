"""Labelling a game tree from the leaves up, which is the proof of the label at its root."""

from collections.abc import Iterator
from random import Random

from cgtkit.answers.blanks import Blank, Mistake
from cgtkit.answers.values import sign_flipped
from cgtkit.errors import WorksheetError
from cgtkit.games import Form, Game
from cgtkit.homework.problems.base import LONGEST_ANSWER, POSITION_KEYS, ProblemType, Question
from cgtkit.homework.problems.effort import Efforts
from cgtkit.homework.problems.playing import class_mistakes
from cgtkit.homework.problems.tree_picture import NAMES, Node, draw_tree, grow
from cgtkit.reasons.steps import Figure, Note, Step, form_text
from cgtkit.solver import answers
from cgtkit.values import Left, Player, Right, Value
from cgtkit.words import shorten

FEWEST_NODES, MOST_NODES = 6, 13

_ALTERNATING = Mistake(
    "only alternating moves considered",
    "A label speaks for both players. Use the moves of whoever has just moved, too.",
)


def random_form(rng: Random, depth: int) -> Form:
    def side() -> list[Form]:
        count = rng.choice([0, 1, 1, 1, 2]) if depth else 0
        return list(dict.fromkeys(random_form(rng, rng.randrange(depth)) for _ in range(count)))

    return Form(side(), side())


def _require_normal_play(game: Game) -> None:
    if not game.is_short:
        raise WorksheetError(
            f"a tree is labelled only for a game that the last move wins, unlike "
            f'{shorten(repr(game))}. Try type = "outcome" or "winning-move".'
        )


def _in_braces(node: Node) -> str:
    """By letters alone, since the usual text of a form may be its value."""
    left, right = (",".join(child.name for child in node.options(player)) for player in Player)
    return f"{node.name} = {{{left}|{right}}}"


class TreeProblem(ProblemType):
    title = "Game tree"
    hint = "Start at the leaves, where neither player can move. Label a node once its options are."
    keys = (*POSITION_KEYS, "labels")
    needs_ruleset = False
    room = 0.3

    def invent(self, rng: Random) -> Question:
        return super().invent(rng) if self.settings.ruleset else Question((random_form(rng, 4),))

    def _nodes(self, question: Question) -> list[Node]:
        _require_normal_play(question.game)
        nodes = grow(question.game, len(NAMES))
        if not nodes:
            raise WorksheetError(f"this tree has over {len(NAMES)} nodes. Choose a smaller one.")
        return nodes

    def is_worth_asking(self, question: Question) -> bool:
        _require_normal_play(question.game)
        nodes = grow(question.game, MOST_NODES)
        if len(nodes) < FEWEST_NODES or not super().is_worth_asking(question):
            return False
        is_short = all(len(self._label(node.game)) <= LONGEST_ANSWER for node in nodes)
        return is_short and nodes[-1].depth >= 2

    def effort(self, question: Question, efforts: Efforts) -> int:
        return len(self._nodes(question))

    def guesses(self, question: Question) -> list[str]:
        if self.settings.labels == "outcome":
            self.possible_answers = 2 if question.game.impartial else 4
        return [self._label(question.game)]

    def _label(self, game: Game) -> str:
        return str(
            answers.outcome(game) if self.settings.labels == "outcome" else answers.value(game)
        )

    def prompt(self, question: Question) -> str:
        label = "outcome class" if self.settings.labels == "outcome" else "value"
        lines = (
            "Each line is a move that either player may make."
            if self._nodes(question)[0].is_shared
            else "Left's moves are the solid blue lines, and Right's are the dashed red ones."
        )
        alike = "" if isinstance(question.game, Form) else " Options that are alike are drawn once."
        return f"Label every node of this tree with its {label}, from the leaves up. {lines}{alike}"

    def formulas(self, question: Question) -> list[str]:
        return []

    def figures(self, question: Question) -> list[Figure]:
        nodes = self._nodes(question)
        figure = draw_tree(nodes, {}, self.settings.labels == "value")
        text = ", ".join(map(_in_braces, nodes))
        start = "" if isinstance(question.game, Form) else f"A is {question.game!r}. "
        return [figure._replace(text=start + text)]

    def blanks(self, question: Question) -> list[Blank]:
        return [self._blank(node) for node in self._nodes(question)]

    def _blank(self, node: Node) -> Blank:
        reads, game = self.settings.labels, node.game
        left, right = ([child.name for child in node.options(player)] for player in Player)
        mistakes: dict[str, Mistake] = {}
        if reads == "outcome":
            mistakes |= class_mistakes(answers.outcome(game))
        else:
            mistakes |= {str(v): why for v, why in sign_flipped(answers.value(game)).items()}
        if node.mover and node.options(node.mover):
            mistakes[self._if_turns_alternate(node, node.mover.opponent)] = _ALTERNATING
        follows = {"rule": reads, "left": left, "right": right}
        return Blank(reads, self._label(game), node.name, mistakes=mistakes, follows=follows)

    def _if_turns_alternate(self, node: Node, player: Player) -> str:
        """The label that comes of looking only at the moves of the player whose turn it is."""
        if self.settings.labels == "outcome":
            return (player if answers.wins(node.game, player) else player.opponent).name[0]
        options = [answers.value(child.game) for child in node.options(player)]
        return str(Value(options, []) if player is Left else Value([], options))

    def solution(self, question: Question) -> Iterator[Step]:
        nodes = self._nodes(question)
        labels = {node.name: self._label(node.game) for node in nodes}
        picture = draw_tree(nodes, labels, self.settings.labels == "value")
        leaves = [node.name for node in nodes if not node.children]
        yield Note(
            f"At {', '.join(leaves)} nobody can move, so whoever starts loses: the label is "
            f"{labels[leaves[0]]}.",
            [picture],
        )
        for node in reversed(nodes):
            if node.children:
                yield Note(f"{node.name} is {labels[node.name]}. {self._why(node, labels)}")

    def _why(self, node: Node, labels: dict[str, str]) -> str:
        if self.settings.labels == "value":
            left, right = ([answers.value(c.game) for c in node.options(p)] for p in (Left, Right))
            return f"Its options make it {form_text(left, right)}."
        reasons = []
        for player in [Left] if node.is_shared else Player:
            who = "Whoever starts" if node.is_shared else f"{player}, starting,"
            good = ["P"] if node.is_shared else [player.name[0], "P"]
            wins = [child.name for child in node.options(player) if labels[child.name] in good]
            if wins:
                reasons.append(f"{who} wins by moving to {wins[0]}, which is {labels[wins[0]]}.")
            elif node.options(player):
                reasons.append(f"{who} loses, as no option is {' or '.join(good)}.")
            else:
                reasons.append(f"{who} has no move, and loses.")
        return " ".join(reasons)
