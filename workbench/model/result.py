"""The base of what the commands give back in Python."""

from abc import ABC, abstractmethod


class Result(ABC):
    """What a command established. It is true only for a success, and prints as the command does."""

    @abstractmethod
    def __bool__(self) -> bool: ...

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    @abstractmethod
    def gist(self) -> str:
        """Say in one line what was established."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.gist}>"

    def _repr_html_(self) -> str:
        """Give the picture, if the result has one, or else its text, for a notebook."""
        from html import escape

        picture = getattr(self, "_repr_svg_", None)
        return picture() if picture else f"<pre>{escape(str(self))}</pre>"
