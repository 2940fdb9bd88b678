"""A cursor over tokens that reads arguments the way TeX does."""

from collections.abc import Iterator

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.tokens import Token, source_of


class Stream:
    """Tokens to be read in order, in front of which more can be put."""

    def __init__(self, tokens: list[Token]) -> None:
        self._pending = tokens[::-1]
        self._length = len(tokens)
        self.last_position = -1

    def __iter__(self) -> Iterator[Token]:
        while self._pending:
            yield self.take()

    def take(self) -> Token:
        """The next token, which must exist."""
        token = self._pending.pop()
        self.last_position = token.position
        return token

    def push(self, tokens: list[Token]) -> None:
        """Make `tokens` the next to be read."""
        self._pending += reversed(tokens)

    def peek(self) -> str:
        """The text of the next token that is not a space, or "" at the end. Nothing is read."""
        return next((token.text for token in reversed(self._pending) if not token.is_space), "")

    def upcoming(self, count: int) -> list[Token]:
        """The next `count` tokens, or as many as are left. Nothing is read."""
        return self._pending[: -count - 1 : -1]

    def ahead(self, count: int) -> str:
        """The source of the next `count` tokens. Nothing is read."""
        return source_of(self.upcoming(count))

    @property
    def count_read(self) -> int:
        """How many of the tokens that it began with have been read."""
        return self._length - len(self._pending)

    def accept(self, text: str) -> Token | None:
        """Read the next token that is not a space, if it is `text`."""
        if self.peek() != text:
            return None
        return next((token for token in self if not token.is_space), None)

    def until(self, closer: str, opener: Token) -> list[Token]:
        """The tokens up to the first `closer` outside braces, which is read and left out."""
        inside: list[Token] = []
        braces: list[Token] = []
        # TeX finds the end of an option before it expands a macro in it. So the brackets that such
        # a macro brings, as \hyperref[…] does, close nothing. These are the calls that bring some.
        made: set[tuple[int, int]] = set()
        for token in self:
            origin = token.position, token.depth
            if token.text == closer and not braces and origin not in made:
                return inside
            if (token.text, closer) == ("[", "]") and token.depth:
                made |= {origin} - {(opener.position, opener.depth)}
            if token.text == "{":
                braces.append(token)
            elif token.text == "}":
                if not braces:
                    break
                braces.pop()
            inside.append(token)
        unclosed = braces[0] if braces else opener
        raise InvalidInput(f"{unclosed.place}: this {unclosed.text} is never closed")

    def until_text(self, closer: str, opener: Token) -> list[Token]:
        r"""The tokens up to `closer`, such as \end{proof}, which is read and left out."""
        command, brace, name = closer.partition("{")
        inside: list[Token] = []
        for token in self:
            if token.text == command and self.ahead(12).lstrip().startswith(brace + name):
                self.argument()
                return inside
            inside.append(token)
        raise InvalidInput(f"{opener.place}: this {opener.text} has no {closer}")

    def argument(self) -> list[Token]:
        """A group without its braces, or else one character or command. Empty if there is none."""
        if self.peek() in ("", "}"):
            return []
        token = next(token for token in self if not token.is_space)
        if token.text == "{":
            return self.until("}", token)
        if token.text.isalnum() and len(token.text) > 1:
            self.push([token._replace(text=token.text[1:])])
            return [token._replace(text=token.text[0])]
        return [token]

    def option(self, left: str = "[", right: str = "]") -> list[Token] | None:
        """An argument in square brackets, if one follows."""
        opener = self.accept(left)
        return self.until(right, opener) if opener else None

    def name(self) -> str:
        """An argument that is a name, such as that of an environment or a label."""
        return source_of(self.argument()).strip()

    def command(self) -> str:
        """An argument that is a command, which \\csname may spell out."""
        opener = self.accept(r"\csname")
        return self.spelled_command(opener) if opener else self.name()

    def spelled_command(self, opener: Token) -> str:
        r"""The command whose name stands between `opener`, which has been read, and \endcsname."""
        return "\\" + source_of(self.until(r"\endcsname", opener)).strip()

    def end_after(self, line: int) -> None:
        """Drop all that comes after this line."""
        self._pending = [token for token in self._pending if token.line <= line]


def items(tokens: list[Token] | None) -> list[str]:
    """The entries of a list with commas."""
    return [item.strip() for item in source_of(tokens or []).split(",") if item.strip()]
