"""The wizard's window."""

import math
from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput

from mlappraise.cli.output import printable, wrapped
from mlappraise.cli.wizard import page
from mlappraise.cli.wizard.keyboard import ESCAPE_WAIT, Keyboard
from mlappraise.cli.wizard.lines import MORE_BELOW, fragments, text_width
from mlappraise.cli.wizard.session import Session
from mlappraise.cli.wizard.wrapping import WordWrap

# The header, the input line, the keys, and room for an error.
_ROWS_BESIDE_BODY = 4


class Terminal:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.keyboard = Keyboard(session)
        self.app: Application[None] = Application(
            self._layout(), key_bindings=self.keyboard.bindings, full_screen=True
        )
        self.app.ttimeoutlen = self.app.timeoutlen = ESCAPE_WAIT

    def run(self) -> None:
        """Returns when the review is finished or the person quits."""
        self.app.run()

    def _layout(self) -> Layout:
        def text(lines: Callable[[], str], style: str) -> Window:
            control = FormattedTextControl(lambda: printable(lines()) if self.session.walk.current else "")
            return Window(control, style=style, wrap_lines=True, dont_extend_height=True)

        label = BeforeInput(self._label, style="bold")
        entry = BufferControl(self.keyboard.line, input_processors=[label, WordWrap()])
        rows = [
            text(lambda: page.header(self.session, self.app.output.get_size().columns - 1), "reverse"),
            Window(FormattedTextControl(self._body)),
            text(lambda: wrapped(self.session.error, " "), "bold ansired"),
            Window(entry, wrap_lines=True, dont_extend_height=True),
            text(lambda: f" {page.keys(self.session)}", "reverse"),
        ]
        return Layout(HSplit(rows), focused_element=entry)

    def _label(self) -> str:
        session = self.session
        if not session.walk.current:
            return ""
        if session.prompt:
            return f" {session.prompt.label} "
        if session.is_typing:
            return " > "
        return " Type a number, then Enter: " if session.numbers_need_enter else " Press one key "

    def _body(self) -> StyleAndTextTuples:
        if not self.session.walk.current:
            return []
        size = self.app.output.get_size()
        lines = page.body(self.session, text_width(size.columns))
        room = max(size.rows - _ROWS_BESIDE_BODY, 3)
        step = room - 2
        last_page = max(math.ceil((len(lines) - room) / step), 0)
        self.keyboard.page = min(max(self.keyboard.page, 0), last_page)
        shown = lines[self.keyboard.page * step :][:room]
        if self.keyboard.page < last_page:
            shown[-1] = MORE_BELOW
        return fragments(shown)
