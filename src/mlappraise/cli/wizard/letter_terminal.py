"""The window and keys of the letter in the wizard."""

import time
from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)

from mlappraise.base.errors import InputError
from mlappraise.cli.output import printable, wrapped
from mlappraise.cli.wizard import letter_page
from mlappraise.cli.wizard.keyboard import ESCAPE_WAIT, TYPING_PAUSE, UNSAVED
from mlappraise.cli.wizard.letter_session import LetterSession
from mlappraise.cli.wizard.lines import MORE_BELOW, fragments, text_width
from mlappraise.cli.wizard.wrapping import WordWrap, moved_by_rows

_PAGE_LINES = 5


class LetterTerminal:
    def __init__(self, session: LetterSession) -> None:
        self.session = session
        self.is_typing = Condition(lambda: session.entry is not None)
        self.buffer = Buffer(on_text_changed=self._forget_warning)
        self.muted_until = 0.0
        self.was_warned = False
        self.first_detail = 0
        self.detail_room = 0
        self.bindings = KeyBindings()
        self._bind_keys()
        self.app: Application[bool] = Application(
            self._layout(), key_bindings=self.bindings, full_screen=True, after_render=self._refit_details
        )
        self.app.ttimeoutlen = self.app.timeoutlen = ESCAPE_WAIT

    def run(self) -> bool:
        """True if the reviewer is done with the letter or wants to jump, and False if they quit."""
        return self.app.run()

    def _bind_keys(self) -> None:
        session, typing = self.session, self.is_typing
        choosing = ~typing
        is_ready = Condition(lambda: session.ready is not None)
        in_letter, in_ready = choosing & ~is_ready, choosing & is_ready
        is_muted = Condition(lambda: time.monotonic() < self.muted_until)
        self._bind(Keys.Any, self._refuse, choosing)
        self._bind(Keys.BracketedPaste, self._refuse, choosing)
        self.bindings.add(Keys.Any, filter=choosing & is_muted, eager=True)(self._mute)
        for key, distance in (("up", -1), ("down", 1), ("home", -999), ("end", 999)):
            self._bind(key, partial(session.choose, distance), choosing)
        for key, operations in letter_page.OPERATION_KEYS.items():
            self._bind(key, partial(session.operate, *operations), in_letter)
        for key, (field, _) in letter_page.FIELD_KEYS.items():
            self._bind(key.lower(), partial(session.edit, field), in_letter)
        self._bind("a", session.add, in_letter)
        self._bind("r", session.toggle_ready, choosing)
        self._bind("escape", session.toggle_ready, in_ready)
        self._bind("enter", session.add_ready, in_ready)
        self._bind("c", partial(session.add_ready, is_quoted=True), in_ready)
        self._bind("/", session.filter_ready, in_ready)
        self._bind("?", session.show_help, choosing)
        self._bind("z", session.undo, choosing)
        self._bind("n", lambda: self.app.exit(result=True), in_letter)
        self._bind("j", self._jump, in_letter)
        self._bind("q", self._quit, choosing)
        self._bind("c-c", self._interrupt)
        self._bind("enter", self._submit, typing)
        self._bind("escape", lambda: session.cancel(self.buffer.text), typing)
        self.bindings.add("c-j", filter=typing)(self._new_line)
        for key, lines in (("up", -1), ("down", 1)):
            self.bindings.add(key, filter=typing)(partial(self._move_cursor, lines))
        for key, lines in (("pagedown", _PAGE_LINES), ("c-v", _PAGE_LINES), ("pageup", -_PAGE_LINES)):
            self.bindings.add(key)(partial(self._scroll, lines))

    def _bind(self, key: str, action: Callable[[], None], when: FilterOrBool = True) -> None:
        self.bindings.add(key, filter=when)(lambda _: self._act(action))

    def _act(self, action: Callable[[], None]) -> None:
        session, entry = self.session, self.session.entry
        self.was_warned = session.error == UNSAVED
        if not session.attempt(action) and not session.entry:
            self._mute()
        self.first_detail = 0
        if session.entry is not entry:
            self.buffer.reset(Document(session.entry.text if session.entry else ""))

    def _submit(self) -> None:
        if self.session.entry:
            self.session.entry.submit(self.buffer.text)

    def _refuse(self) -> None:
        advice = "To search, press / first." if self.session.ready else "To write, press Enter or a first."
        raise InputError(f"That is not one of the keys shown. {advice}")

    def _mute(self, event: KeyPressEvent | None = None) -> None:
        self.muted_until = time.monotonic() + TYPING_PAUSE
        if event and event.key_sequence[0].key == Keys.ControlC:
            self._quit()

    def _quit(self) -> None:
        self.app.exit(result=False)

    def _jump(self) -> None:
        self.session.wants_to_jump = True
        self.app.exit(result=True)

    def _interrupt(self) -> None:
        entry = self.session.entry
        if entry and self.buffer.text != entry.text and not self.was_warned:
            raise InputError(UNSAVED)
        self.session.entry = None
        self._quit()

    def _forget_warning(self, _buffer: Buffer) -> None:
        self.session.error = ""

    def _new_line(self, _event: KeyPressEvent) -> None:
        if self.session.entry and self.session.entry.is_multiline:
            self.buffer.insert_text("\n")

    def _move_cursor(self, lines: int, _event: KeyPressEvent) -> None:
        """By a line of the screen, since a paragraph is one long line."""
        buffer, columns = self.buffer, self.app.output.get_size().columns
        buffer.cursor_position = moved_by_rows(buffer.text, buffer.cursor_position, lines, columns)

    def _scroll(self, lines: int, _event: KeyPressEvent) -> None:
        self.first_detail = max(self.first_detail + lines, 0)

    @property
    def _width(self) -> int:
        return text_width(self.app.output.get_size().columns)

    def _layout(self) -> Layout:
        session = self.session

        def text(lines: Callable[[], str], style: str) -> ConditionalContainer:
            control = FormattedTextControl(lambda: printable(lines()))
            window = Window(control, style=style, wrap_lines=True, dont_extend_height=True)
            return ConditionalContainer(window, Condition(lambda: bool(lines())))

        def list_height() -> Dimension:
            share = 4 if session.entry and session.entry.is_multiline else 3 if session.ready else 2
            count = len(session.ready.offers if session.ready else session.rows)
            return Dimension.exact(min(count, max((self.app.output.get_size().rows - 4) // share, 1)))

        rows = FormattedTextControl(
            lambda: fragments(letter_page.rows(session, self._width)),
            get_cursor_position=lambda: Point(0, letter_page.chosen_row(session)),
        )
        self.details = Window(FormattedTextControl(self._details))
        entry = BufferControl(self.buffer, input_processors=[WordWrap()])
        parts = [
            text(lambda: letter_page.header(session), "reverse"),
            Window(rows, height=list_height),
            Window(height=1, char="─"),
            self.details,
            text(lambda: wrapped(session.status, " "), "ansigreen"),
            text(lambda: wrapped(session.error, " "), "bold ansired"),
            text(lambda: wrapped(session.entry.label, " ") if session.entry else "", "bold"),
            Window(entry, wrap_lines=True, dont_extend_height=True, always_hide_cursor=~self.is_typing),
            text(lambda: letter_page.key_lines(session, self._width), "reverse"),
        ]
        return Layout(HSplit(parts), focused_element=entry)

    def _refit_details(self, app: Application[bool]) -> None:
        """Their room is known only once drawn, and changes with the list above and the keys below."""
        if self.details.render_info and self.details.render_info.window_height != self.detail_room:
            self.detail_room = self.details.render_info.window_height
            app.invalidate()

    def _details(self) -> StyleAndTextTuples:
        lines = list(letter_page.details(self.session, self._width))
        room = self.detail_room or len(lines)
        self.first_detail = min(self.first_detail, max(len(lines) - room, 0))
        lines = lines[self.first_detail :]
        if len(lines) > room > 1:
            lines[room - 1] = MORE_BELOW
        return fragments(lines)
