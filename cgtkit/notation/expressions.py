"""The grammar of expressions. Text is only ever matched against it, never run as Python."""

from functools import cache
from typing import Any

import lark

from cgtkit.errors import ParseError
from cgtkit.games import Game
from cgtkit.notation.building import Builder
from cgtkit.notation.lexer import Lexer
from cgtkit.notation.pieces import Piece, Refusal
from cgtkit.words import shorten

GRAMMAR = """
?start: inside
inside: side (BARS side)*
side: _EMPTY? | sum (_COMMA sum)*
?sum: signed ((SIGN | PLUS_MINUS) signed)*
?signed: product | (SIGN | PLUS_MINUS) signed
?product: run | run TIMES signed
?run: factor+
?factor: atom | TINY atom -> tiny
?atom: NUMBER -> leaf | SMALL -> leaf | STRING -> leaf | CONSTANT -> leaf
     | OPEN inside CLOSE -> brackets
     | BRACE inside END_BRACE -> braces
     | BRACKET side END_BRACKET -> listing
     | RULESET OPEN (argument (_COMMA argument)* _COMMA?)? CLOSE -> call
     | atom PROPERTY (OPEN sum CLOSE)? -> attribute
?argument: sum | KEYWORD sum -> keyword

%declare NUMBER SMALL STRING CONSTANT TINY RULESET KEYWORD PROPERTY SIGN PLUS_MINUS TIMES BARS
%declare OPEN CLOSE BRACE END_BRACE BRACKET END_BRACKET _COMMA _EMPTY
"""


class _TokenFeed(lark.lexer.Lexer):
    """Hands lark the tokens that our lexer has made."""

    def __init__(self, _: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Any:  # type: ignore[override]
        return (lark.Token(token.kind, token) for token in tokens)


@cache
def _parser() -> lark.Lark:
    # An LALR parser keeps its own stack, so deep nesting cannot overflow Python's.
    return lark.Lark(GRAMMAR, parser="lalr", lexer=_TokenFeed, transformer=Builder())


def parse_expression(text: str) -> Game:
    tokens = Lexer(text).tokens()
    if not tokens:
        raise ParseError("There is no game here. Expected text like 1/2, {1|0} or Nim(3, 4).")
    try:
        piece: Piece = _parser().parse(tokens)  # type: ignore[assignment]
        if isinstance(piece.thing, str):  # the whole answer, put in quotation marks
            return parse_expression(piece.thing)
        return piece.game()
    except Refusal as refusal:
        raise ParseError(refusal.reason(text), text, refusal.index) from None
    except lark.UnexpectedToken as error:
        wanted = "+ or -" if "TIMES" in error.expected else "a game"
        if error.token.type == "$END":
            raise ParseError(
                f"The text stops where {wanted} was expected.", text, len(text)
            ) from None
        token = error.token.value
        found = shorten(text[token.start : token.end].strip(), 20)
        raise ParseError(f"Expected {wanted} here, not {found}.", text, token.start) from None
