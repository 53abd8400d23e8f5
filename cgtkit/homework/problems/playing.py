"""Problems about play: the options, a winning move, and the outcome class."""

from collections.abc import Iterable, Iterator
from itertools import islice, permutations
from random import Random

from cgtkit.errors import WorksheetError
from cgtkit.games import Game, Heaps, Move, Sum
from cgtkit.games.bases.layout import column_name
from cgtkit.homework.marking.blanks import Blank, Mistake, Record
from cgtkit.homework.marking.detours import find_detours
from cgtkit.homework.marking.readers import NONE
from cgtkit.homework.marking.readers.moves import spelled_move
from cgtkit.homework.problems.base import POSITION_KEYS, ProblemType, Question, with_side
from cgtkit.homework.problems.effort import Efforts
from cgtkit.reasons import outcomes, values
from cgtkit.reasons.outcome_steps import Verdict, WinningStart
from cgtkit.reasons.steps import MAX_LISTED, Figure, Note, Step, after, how_many_shown
from cgtkit.solver import answers
from cgtkit.values import Left, Outcome, Player
from cgtkit.words import counted

MOST_OPTIONS = 8
MOST_MOVES = 2000

PLAYERS_SWAPPED = Mistake("players swapped", "Check which moves are Left's and which are Right's.")
N_AND_P_SWAPPED = Mistake(
    "N and P swapped", "N means that the player who moves next wins; P, that this player loses."
)
_TAKEN_FOR_LEFT = Mistake(
    "amount taken given for heap left", "Give the number that you leave, not the number you take."
)
_WIN_MISSED = Mistake("winning move missed", "There is a winning move. Keep looking.")


class _AboutMoves:
    def formulas(self, question: Question) -> list[str]:
        return []

    def figures(self, question: Question) -> list[Figure]:
        """Even a game in braces is drawn, since the picture names its moves."""
        return [Figure(question.game.draw(), "")]


def _moves(game: Game, player: Player) -> list[Move]:
    moves = list(islice(game.moves(player), MOST_MOVES + 1))
    if len(moves) > MOST_MOVES:
        raise WorksheetError(f"{player} has over {MOST_MOVES:,} moves. Choose a smaller position.")
    if NONE in map(str, moves):
        raise WorksheetError(
            f"a move is named {NONE}, which as an answer means no move. Rename it."
        )
    return moves


def _by_result(game: Game, player: Player) -> list[list[Move]]:
    groups: dict[Game, list[Move]] = {}
    for move in _moves(game, player):
        groups.setdefault(move.result, []).append(move)
    return list(groups.values())


class OptionsProblem(_AboutMoves, ProblemType):
    hint = "Go through the board in order, so that you miss nothing. Bad moves count too."
    keys = (*POSITION_KEYS, "player")
    room = 2.5

    def _listers(self, question: Question) -> list[Player]:
        return [Left] if question.game.impartial else self.players()

    def is_worth_asking(self, question: Question) -> bool:
        counts = [len(_by_result(question.game, p)) for p in self._listers(question)]
        return 1 <= min(counts) <= max(counts) <= MOST_OPTIONS and sum(counts) >= 3

    def effort(self, question: Question, efforts: Efforts) -> int:
        return 1 + sum(len(_by_result(question.game, p)) for p in self._listers(question))

    def prompt(self, question: Question) -> str:
        if question.game.impartial:
            return "List all the options of this position."
        whose = " and of ".join(with_side(p, question.game) for p in self._listers(question))
        return f"List all the options of {whose}."

    def blanks(self, question: Question) -> list[Blank]:
        groups = {player: _by_result(question.game, player) for player in Player}
        lists = {p: ", ".join(str(group[0]) for group in groups[p]) or NONE for p in Player}
        return [
            Blank(
                "moves",
                lists[player],
                str(player),
                facts={"sites": _undrawn_sites(question.game)},
                mistakes={lists[player.opponent]: PLAYERS_SWAPPED},
                secrets={"same": _same_option(groups[player.opponent], groups[player])}
                | _with_detours(question.game, player),
            )
            for player in self._listers(question)
        ]

    def solution(self, question: Question) -> Iterator[Step]:
        for player in self._listers(question):
            groups = _by_result(question.game, player)
            who = "Either player" if question.game.impartial else player
            count = counted(len(groups), "option") if groups else "no option"
            figures = [after([(player, g[0])], " or ".join(map(str, g[:2]))) for g in groups]
            yield Note(f"{who} has {count}.", figures[:MAX_LISTED])


def _undrawn_sites(game: Game) -> list[str]:
    """Sites that need a button, such as a direction. Both players' are mixed, and sorted."""
    drawn = game.draw().sites()
    sites = {site for player in Player for move in _moves(game, player) for site in move.sites}
    firsts = {move.sites[0] for player in Player for move in _moves(game, player)}
    # A button that began a move would give an option away.
    return sorted(sites - set(drawn)) if firsts <= set(drawn) else []


def _with_detours(game: Game, player: Player) -> Record:
    detours = find_detours(game, player, _moves(game, player))
    return {"detours": detours} if detours else {}


def _same_option(theirs: list[list[Move]], mine: list[list[Move]]) -> dict[str, str]:
    """The opponent's moves are known too, to spot swapped players, but never pass for one's own."""
    own = _names(mine)
    return {name: usual for name, usual in _names(theirs).items() if usual not in own} | own


def _names(groups: list[list[Move]]) -> dict[str, str]:
    """Every listed way to name each option."""
    same = {}
    for group in groups:
        for move in group:
            orders = permutations(move.sites) if move.any_order else [move.sites]
            for sites in islice(orders, 24):
                same[spelled_move(" ".join(sites))] = spelled_move(str(group[0]))
    return same


def move_blank(game: Game, player: Player, name: str = "") -> Blank:
    winning = answers.winning_moves(game, player)
    mistakes = {NONE: _WIN_MISSED} | {
        taken: _TAKEN_FOR_LEFT for move in winning if (taken := _as_taken(game, move))
    }
    legal = [[list(move.sites), int(move.any_order)] for move in _moves(game, player)]
    # In other games a bad move may end play at once, and so have no reply.
    verdict = "The opponent has a winning reply to that." if game.is_short else "That does not win."
    return Blank(
        "move",
        list(map(str, winning)) or NONE,
        name,
        facts={"player": "" if game.impartial else str(player), "moves": legal}
        | _with_detours(game, player),
        mistakes=mistakes,
        otherwise=verdict,
    )


def _as_taken(game: Game, move: Move) -> str:
    """A move in heaps, with the amounts taken where the amounts left belong."""
    terms = Sum(game).terms if isinstance(game, Sum) else (game,)
    sizes = {
        (f"{part}:" if isinstance(game, Sum) else "") + column_name(heap): size
        for part, term in enumerate(terms, 1)
        for heap, size in enumerate(term.heaps if isinstance(term, Heaps) else ())
    }
    sites = [site.partition("=") for site in move.sites]
    if not all(heap in sizes and left.isdigit() for heap, _, left in sites):
        return ""
    return " ".join(f"{heap}={sizes[heap] - int(left)}" for heap, _, left in sites)


def _start_steps(game: Game, player: Player) -> Iterator[Step]:
    """What happens when the player starts, in a game that may be drawn, scored or endless."""
    if game.is_short:
        yield outcomes.start_step(game, player)
        return
    winner, moves = answers.winner(game, player), _moves(game, player)
    opening = f"If {player} starts, {f'{winner} wins' if winner else 'it is a draw'}"
    if not moves:
        yield Note(f"{opening}: the game is over already.")
    elif winner is player.opponent:
        tries = [_answered(player, move) for move in moves[:MAX_LISTED]]
        lines = "; ".join(figure.caption for figure in tries)
        yield Note(f"{opening} after every move: {lines}.{how_many_shown(len(moves))}", tries)
    else:
        words = {player: "wins", None: "draws", player.opponent: "loses"}
        tried = [(move, words[answers.winner(move.result, player.opponent)]) for move in moves]
        tried.sort(key=lambda pair: ["wins", "draws", "loses"].index(pair[1]))
        figures = [after([(player, move)], f"{move} {word}") for move, word in tried[:MAX_LISTED]]
        yield Note(f"{opening} with best play, which begins {tried[0][0]}.", figures)


def _answered(player: Player, move: Move) -> Figure:
    """A losing move, with the reply that beats it."""
    reply = answers.best_move(move.result, player.opponent)
    if reply is None:
        return after([(player, move)], f"{move} loses at once")
    return after([(player, move), (player.opponent, reply)], f"{move}, then {reply}")


def _nim_steps(game: Game) -> Iterator[Step]:
    """In an impartial sum, Grundy values show the way without any search."""
    if game.is_short and game.impartial and len(list(game.parts())) > 1:
        yield from values.value_steps(game)


class WinningMoveProblem(_AboutMoves, ProblemType):
    hint = "A move wins if every reply to it loses. Try the moves that leave the fewest replies."
    keys = (*POSITION_KEYS, "player")

    def invent(self, rng: Random) -> Question:
        question = super().invent(rng)
        return Question(
            question.games, Left if question.game.impartial else rng.choice(self.players())
        )

    def is_worth_asking(self, question: Question) -> bool:
        """A guess must be likelier to lose than to win."""
        moves = _moves(question.game, question.player)
        if len(moves) < 2 or not super().is_worth_asking(question):
            return False
        return 2 * len(answers.winning_moves(question.game, question.player)) <= len(moves)

    def prompt(self, question: Question) -> str:
        game = question.game
        who = "You move" if game.impartial else f"{with_side(question.player, game)} moves"
        return f"{who} first. Find a winning move, or say that there is none."

    def blanks(self, question: Question) -> list[Blank]:
        return [move_blank(question.game, question.player)]

    def solution(self, question: Question) -> Iterator[Step]:
        game, player = question.game, question.player
        if nim_steps := list(_nim_steps(game)):
            yield from nim_steps
            moves = answers.winning_moves(game, player)[:MAX_LISTED]
            found = "These moves do so." if moves else "No move from 0 does, so none wins."
            figures = [after([(player, move)], f"after {move}") for move in moves]
            yield Note(f"A move wins just when it leaves the value 0. {found}", figures)
            return
        for step in _start_steps(game, player):
            yield step
            if isinstance(step, WinningStart):
                reply = outcomes.start_step(step.move.result, player.opponent)
                yield Note(f"Now take the position after {step.move}. {reply.text}", reply.figures)


def class_mistakes(outcome: Outcome) -> dict[str, Mistake]:
    swapped = {"N": "P", "P": "N", "L": "R", "R": "L"}[outcome]
    return {swapped: N_AND_P_SWAPPED if outcome in "NP" else PLAYERS_SWAPPED}


class OutcomeProblem(_AboutMoves, ProblemType):
    title = "Outcome class"
    hint = "Ask two questions: does Left win by moving first, and does Right win by moving first?"
    keys = (*POSITION_KEYS, "steps")
    possible_answers = 4

    def is_worth_asking(self, question: Question) -> bool:
        game = question.game
        self.possible_answers = 2 if game.impartial else 4
        is_decided = game.is_short or all(answers.result(game, p) != "draw" for p in Player)
        return super().is_worth_asking(question) and is_decided

    def guesses(self, question: Question) -> list[str]:
        return [str(answers.outcome(question.game))]

    def prompt(self, question: Question) -> str:
        game, asked = question.game, "What is the outcome class of this position?"
        if not self.settings.steps:
            return asked
        if game.impartial:
            return f"{asked} Give a winning first move too, if there is one."
        left, right = (with_side(player, game) for player in Player)
        return (
            f"{asked} Back it up: give a winning first move for {left} and one for {right}, "
            "where they have one."
        )

    def blanks(self, question: Question) -> list[Blank]:
        game = question.game
        outcome = answers.outcome(game)
        names = {Left: "move"} if game.impartial else {p: f"{p} starts" for p in Player}
        moves = [move_blank(game, p, name) for p, name in names.items() if self.settings.steps]
        mistakes = class_mistakes(outcome)
        return [Blank("outcome", outcome, "class", weight=len(names), mistakes=mistakes), *moves]

    def solution(self, question: Question) -> Iterable[Step]:
        game = question.game
        if game.impartial:
            yield from WinningMoveProblem(self.settings).solution(question)
        else:
            yield from (step for player in Player for step in _start_steps(game, player))
        yield Verdict(answers.outcome(game))
