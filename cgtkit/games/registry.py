"""What happens when a ruleset is defined: it becomes known by name, and loses untrue claims."""

import re
from typing import Any

CLAIMS = ("impartial", "parts", "key", "known_value", "negative", "may_lead_to")
"""What a ruleset may claim about its own rules. A variant must not inherit these."""

_LOOKS = {
    *("draw", "looks", "on_points", "centre", "squares", "drawn_pieces", "captions", "sides"),
    *("naming", "rules", "aliases", "complexity"),
    *("random", "random_letters", "small_size", "example", "example_arguments"),
}
_BOOKKEEPING = {
    "__annotate_func__",
    "__annotations__",
    "__annotations_cache__",
    "__dict__",
    "__doc__",
    "__firstlineno__",
    "__module__",
    "__static_attributes__",
    "__weakref__",
}

rulesets: dict[str, type[Any]] = {}
"""Every ruleset by name. Running a class's cell again replaces the old class."""

_own_names: dict[type, set[str]] = {}


def register(ruleset: type[Any], root: type[Any]) -> None:
    _own_names[ruleset] = set(vars(ruleset))
    # Sums, forms and bases say _is_named = False, since no text calls them by name.
    if ruleset.moves is not root.moves and vars(ruleset).get("_is_named", True):
        rulesets[ruleset.__name__] = ruleset
    for claim in ruleset._claims:
        setattr(ruleset, claim, _sound_version(ruleset, claim))
    # @dataclass leaves alone what a class already has, so this keeps equality and text ours.
    for name in ("__eq__", "__hash__", "__repr__"):
        if vars(ruleset).get(name) is None:
            authors = (parent for parent in ruleset.__mro__ if name in _written_in(parent))
            inherited = (vars(parent)[name] for parent in authors)
            setattr(ruleset, name, next(filter(None, inherited)))
    if vars(ruleset).get("__slots__"):
        ruleset._state = _state_with_slots


def _written_in(ancestor: type) -> set[str]:
    return _own_names.get(ancestor) or set(vars(ancestor))


def _sound_version(ruleset: type[Any], claim: str) -> object:
    """An ancestor's claim holds only if the rules have not been changed since it was made.

    Failing that, use the version in the base that lists the claim, which is true of any rules.
    """
    has_new_rules = False
    for ancestor in ruleset.__mro__:
        names = _written_in(ancestor)
        if claim in names and ("_claims" in names or not has_new_rules):
            break
        has_new_rules |= bool(names - _LOOKS - _BOOKKEEPING - set(ruleset._claims))
    return vars(ancestor)[claim]


def _state_with_slots(position: Any) -> dict[str, Any]:
    slots = [name for cls in type(position).__mro__ for name in vars(cls).get("__slots__", ())]
    filled = {name: getattr(position, name) for name in slots if hasattr(position, name)}
    return {**filled, **vars(position)}


def name_of(ruleset: type) -> str:
    """A ruleset's name in words: Toads and Frogs."""
    words = re.sub("(?<=[A-Za-z][a-z]{2})(?=[A-Z])", " ", ruleset.__name__)
    return words.replace(" And ", " and ")
