"""What a visit remembers of one page: its settings, their link, and the ways back."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic
from urllib.parse import parse_qsl, urlencode

from perceptron_lab.settings.base import S, from_link, page_link

UNDO_STEPS = 100
MOST_SET_ASIDE = 5
RECENT_LINKS = 40


@dataclass
class Wishes:
    """What the views have asked of the next run."""

    step: int = -1  # where the player is
    cue: int | None = None  # `step` holds until the page's cue is another
    cure: bool = False  # whether the verdict's button was pressed
    epochs: int = 0  # of the last run; a slider that changes them takes the player to the end
    notches: dict[str, str] = field(default_factory=dict)  # for each view, a slider
    sent: dict[tuple[str, str], object] = field(default_factory=dict)  # the notches that it has


class PageState(Generic[S]):
    def __init__(self, defaults: S) -> None:
        self.defaults = self.settings = defaults
        self.earlier: deque[S] = deque(maxlen=UNDO_STEPS)
        self.set_aside: list[S] = []  # they hold work that a change replaced; the latest is last
        self.ignored: list[str] = []  # the parts of the opened link that could not be used
        self.cue = 0
        self.wishes = Wishes()
        self._links: deque[Mapping[str, str]] = deque(maxlen=RECENT_LINKS)
        self._linked: tuple[S | None, dict[str, str]] = None, {}

    @property
    def link(self) -> dict[str, str]:
        if self._linked[0] is not self.settings:
            self._linked = self.settings, page_link(self.settings, self.defaults)
        return self._linked[1]

    @property
    def is_new(self) -> bool:
        """Whether neither this session nor its tab has had the page open."""
        return not self._links and self.settings is self.defaults

    def set(self, settings: S) -> None:
        before, self.settings, self.ignored = self.settings, settings, []
        self.set_aside = [each for each in self.set_aside if each != settings]
        if set(before.own_work()) - set(settings.own_work()):
            self.put_aside(before)

    def put_aside(self, settings: S) -> None:
        if settings.own_work() and settings not in (self.settings, *self.set_aside):
            self.set_aside = [*self.set_aside, settings][-MOST_SET_ASIDE:]

    def bring_back(self, settings: S) -> None:
        """The work that this replaces goes to the far end, so that each piece gets its turn."""
        leaving, self.settings = self.settings, settings
        self.earlier.append(leaving)
        others = [each for each in self.set_aside if each not in (settings, leaving)]
        self.set_aside = [leaving, *others] if leaving.own_work() else others

    def follow(self, link: Mapping[str, str], *, arrived: bool) -> None:
        """Take up the URL's link if the visitor opened it.

        Changing page empties the URL. And a quick click is sent with a link that is out of date.
        """
        if arrived:
            self._links.clear()
            self.ignored = []
        if bool(link) if arrived else link not in self._links:
            before, (opened, ignored) = self.settings, from_link(link, self.defaults)
            self.set(opened)
            self.put_aside(before)
            self.ignored = ignored
            self.cue += 1
        self._links.extend([link, self.link])

    def written(self) -> list[str]:
        """For the browser's tab to keep: the settings, and then those that were set aside."""
        return [
            *map(urlencode, (self.link, *(page_link(s, self.defaults) for s in self.set_aside)))
        ]

    def recover(self, written: Sequence[str]) -> None:
        """Take what the tab kept. A page that this session has shown stays as it is."""
        found = [from_link(dict(parse_qsl(text)), self.defaults)[0] for text in written]
        if found and not self._links:
            self.settings = found[0]
        for settings in (*found[1:], *found[:1]):
            if settings not in self.earlier:
                self.put_aside(settings)
