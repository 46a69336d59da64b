"""The menus through which the page asks what it cannot know about a pasted table."""

from collections.abc import Mapping
from dataclasses import dataclass

from coursekit.common.language import text
from coursetools.site.own_numbers.reply import NotFilledIn, PageReply


@dataclass(frozen=True)
class ColumnMenus:
    """Offers the form's menus, and reads what was chosen in them."""

    chosen: Mapping[str, str]
    reply: PageReply

    def offer(self, menu: str, options: Mapping[str, str], *, blank: str = "choose") -> str:
        """The chosen value, or "" if none of these options is chosen."""
        self.reply.menus[menu] = [("", text(f"own_numbers.{blank}")), *options.items()]
        return self.chosen[menu] if self.chosen[menu] in options else ""

    def require(self, **choices: str) -> None:
        for menu, choice in choices.items():
            if not choice:
                raise NotFilledIn(_please_choose(menu))

    def ask(self, menu: str, options: Mapping[str, str], *, why: str) -> str:
        """The chosen value. Until there is one, the page says why it needs it."""
        if choice := self.offer(menu, options):
            return choice
        raise NotFilledIn(f"{why} {_please_choose(menu)}")


def _please_choose(menu: str) -> str:
    return text("own_numbers.pick", field=text(f"own_numbers.{menu}"))
