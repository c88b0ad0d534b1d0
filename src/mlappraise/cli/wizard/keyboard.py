"""Which key starts which action, and the line that is being typed."""

import re
import time
from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, FilterOrBool, to_filter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from mlappraise.cli.wizard.session import Session

UNSAVED = "This is not saved yet. Enter saves it, and the same key again discards it."
TYPING_PAUSE = 0.7
"""After a wrong key, keys are ignored until this many seconds pass, so that a sentence answers nothing."""
ESCAPE_WAIT = 0.05
"""Seconds after which Esc is taken to stand alone, and not to start an arrow or an Alt key."""


class Keyboard:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.page = 0
        self.muted_until = 0.0
        self.has_typed = False
        self.line = Buffer(
            multiline=False, document=Document(session.prefilled), on_text_changed=self._note_typing
        )
        self.bindings = KeyBindings()
        self._bind_keys()

    def _bind_keys(self) -> None:
        session = self.session
        choosing = Condition(lambda: bool(session.walk.current) and not session.is_typing)
        is_blank = Condition(lambda: not self.line.text)
        is_muted = Condition(lambda: time.monotonic() < self.muted_until)
        self.bindings.add(Keys.Any, filter=choosing)(self._press)
        self.bindings.add(Keys.Any, filter=choosing & is_muted, eager=True)(self._mute)
        self.bindings.add(Keys.Any, filter=~choosing & Condition(self._holds_old_number))(self._type_over)
        self.bindings.add(Keys.BracketedPaste)(self._paste)
        self._bind("enter", lambda: session.enter(self.line.text))
        for key, letter, action in (("up", "b", session.back), ("tab", "j", session.open_menu)):
            self.bindings.add(key)(partial(self._leave, action))
            self._bind(letter, action, choosing)
        self.bindings.add("down")(self._skip)
        is_open = Condition(lambda: bool(session.prompt or session.menu or session.opened or session.panel))
        self.bindings.add("escape", filter=is_open)(self._cancel)
        self._bind("s", session.skip, choosing)
        self._bind("x", session.clear, choosing)
        self._bind("z", session.undo, choosing)
        self.bindings.add("c-z")(partial(self._leave, session.undo))
        self._bind("c", partial(session.remark, "note"), choosing)
        self._bind("w", partial(session.remark, "where"), choosing)
        self._bind("v", partial(session.remark, "private"), choosing)
        self._bind("c-n", session.next_offer)
        for key, panel, when in (
            ("?", "help", is_blank),
            ("f1", "help", True),
            ("f", "flags", choosing),
            ("c-f", "flags", True),
        ):
            self._bind(key, partial(session.toggle, panel), when, keeps_line=True)
        self.bindings.add("right", filter=is_blank & ~choosing)(self._edit_offer)
        for key, pages in (("pagedown", 1), ("c-v", 1), ("pageup", -1)):
            self.bindings.add(key)(partial(self._turn, pages))
        for key, when in (("c-c", True), ("c-d", is_blank), ("q", choosing)):
            self.bindings.add(key, filter=when)(lambda _: get_app().exit())

    def _bind(
        self, key: str, action: Callable[[], None], when: FilterOrBool = True, *, keeps_line: bool = False
    ) -> None:
        """A question's own key wins, as the card's "v" for its validation does."""
        session = self.session
        is_free = Condition(lambda: not (session.walk.current and key in session.choices))
        self.bindings.add(key, filter=is_free & to_filter(when))(
            lambda _: self._act(action, keeps_line=keeps_line)
        )

    def _act(self, action: Callable[[], None], *, keeps_line: bool = False) -> None:
        session = self.session
        succeeded = session.attempt(action)
        self.page = 0
        if not session.walk.current:
            get_app().exit()
        elif not succeeded and not session.is_typing:
            self.line.reset()
            self._mute()
        elif succeeded and not keeps_line:
            self.line.reset(Document(session.prefilled))
            self.has_typed = False

    @property
    def _holds_unsaved_text(self) -> bool:
        """Text that has just been refused, or warned of, may be left behind."""
        session = self.session
        return session.is_typing and self.line.text != session.prefilled and not session.error

    def _cancel(self, _event: KeyPressEvent) -> None:
        if self.session.panel:
            self.session.panel = ""
        else:
            self._act(partial(self.session.cancel, self.line.text))

    def _skip(self, _event: KeyPressEvent) -> None:
        self._act(
            partial(self.session.enter, self.line.text) if self._holds_unsaved_text else self.session.skip
        )

    def _leave(self, action: Callable[[], None], _event: KeyPressEvent) -> None:
        if self._holds_unsaved_text:
            self.session.error = UNSAVED
        else:
            self._act(action)

    def _note_typing(self, _line: Buffer) -> None:
        self.has_typed = True
        if self.session.walk.current and self.session.is_typing:
            self.session.error = ""

    def _press(self, event: KeyPressEvent) -> None:
        if event.data.isdecimal() and self.session.numbers_need_enter:
            self.line.insert_text(event.data)
        else:
            self._act(lambda: self.session.choose(event.data.lower()))

    def _mute(self, event: KeyPressEvent | None = None) -> None:
        self.muted_until = time.monotonic() + TYPING_PAUSE
        if event and event.key_sequence[0].key == Keys.ControlC:
            get_app().exit()

    def _holds_old_number(self) -> bool:
        is_untouched = not self.has_typed and self.line.document.is_cursor_at_the_end
        return is_untouched and bool(re.fullmatch(r"(?:p\. )?[~\d.,%]+", self.line.text))

    def _type_over(self, event: KeyPressEvent) -> None:
        """A digit replaces a stored number. Added to it, 188 and 103 would make 188103."""
        if event.data in "0123456789.~":
            self.line.reset()
        self.line.insert_text(event.data)

    def _paste(self, event: KeyPressEvent) -> None:
        session, text = self.session, event.data
        has_tabs = "\t" in text.strip()
        if session.takes_tables and (has_tabs or len(text.strip().splitlines()) > 1):
            self._act(partial(session.paste_table, text))
            # Lines that make no table may be the answer to the question.
            if has_tabs or not session.error:
                return
        if session.is_typing:
            self.line.insert_text(" ".join(text.split()))

    def _edit_offer(self, _event: KeyPressEvent) -> None:
        if offer := self.session.offer:
            self.line.insert_text(offer.value)

    def _turn(self, pages: int, _event: KeyPressEvent) -> None:
        self.page += pages
