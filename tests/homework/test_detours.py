"""Whatever order of steps the board accepts, homework accepts: typed, clicked or listed."""

import json

import pytest

from cgtkit import Left, check, parse, winning_moves
from cgtkit.answers.blanks import Blank
from cgtkit.answers.marking import mark_blanks, respelled
from cgtkit.homework.problems.playing import move_blank
from cgtkit.homework.student.clicker import Clicker

GAMES = [
    "Flume(2, 3)",
    'Flume("x.x.x|xxxxx|.x.x.")',
    "DotsAndBoxes(1, 2)",
    'Amazons("x..|..o")',
    "Sprouts(3)",
    "Sprouts(2) + Domineering(2, 2)",
]
PHUTBALL = 'Phutball(".....|.....|.m@m.|m.m.m|.m.m.|.....|.....")'


def every_route(game, clicked=()):
    choice = game.choice(Left, clicked)
    if choice.move:
        yield clicked, choice.move.result
    for site in choice.next_sites:
        yield from every_route(game, (*clicked, site))


@pytest.mark.parametrize("text", GAMES)
def test_every_route_is_marked_by_its_result(text):
    game = parse(text)
    blank = Blank(**json.loads(json.dumps(respelled([move_blank(game, Left)])[0].record())))
    winning = {move.result for move in winning_moves(game, Left)}
    clicker = Clicker([blank], "")
    for route, result in every_route(game):
        clicker.press(0, "Clear")
        for site in route:
            clicker.click(site)
        assert sorted(clicker.text.split()) == sorted(route)
        for answer in (" ".join(route).upper(), clicker.text):
            marked = mark_blanks([blank], answer)
            assert (marked.fault, marked.points) == ("", result in winning), route


@pytest.mark.parametrize("text", [*GAMES, PHUTBALL])
def test_an_option_may_be_named_by_any_route(text):
    game = parse(text)
    routes = [" ".join(route) for route, _ in every_route(game)]
    last_to_each = {result: " ".join(route) for route, result in every_route(game)}
    named = list(last_to_each.values())
    assert check("options", game, ", ".join(named), player="Left").is_right
    assert not check(
        "options", game, ", ".join([*named, routes[0] + " z9"]), player="Left"
    ).is_right


def test_a_detour_does_not_make_an_illegal_step_legal():
    game = parse(GAMES[1])
    assert check("winning-move", game, "e3 c3 a3 d1 b1").is_right
    assert not check("winning-move", game, "e3 c3 e3 d1 b1").is_right
