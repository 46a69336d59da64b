"""What Python hands to the page. It is all plain text, which the page shows as it is."""

from dataclasses import dataclass, field

from coursekit.common.language import language, text
from coursekit.common.sources import typeset


@dataclass
class PageReply:
    sentences: list[tuple[str, str]] = field(default_factory=list)  # each after its title
    prompt: str = ""  # what the reader has yet to give
    problem: str = ""
    # For a pasted table:
    notes: list[str] = field(default_factory=list)  # how it was read
    cautions: list[str] = field(default_factory=list)  # what to know before copying a sentence
    preview: list[list[str]] = field(default_factory=list)  # its names, then some of its rows
    menus: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # (value, label)

    def say(self, title: str, sentence: object) -> None:
        """Add a sentence, under the title that has this key in the catalogue."""
        self.add(text(f"own_numbers.{title}"), sentence)

    def add(self, title: str, sentence: object) -> None:
        self.sentences.append((title, typeset(str(sentence), language())))


class NotFilledIn(Exception):
    """The form lacks something. That is no mistake, so the message is a prompt."""
