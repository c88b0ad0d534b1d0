"""The wizard's state and actions. Knows nothing of keys or of how the terminal is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.checklist.options import NOT_APPLICABLE, YES
from mlappraise.cli.wizard.pasting import PASTE, confirmation_of
from mlappraise.cli.wizard.quoting import QUOTE, SEARCH_KEY, Manuscript
from mlappraise.guide import main_result
from mlappraise.guide.entries import page_of
from mlappraise.guide.question import REMARK_LABELS, WHICH_KEY, Choice, Edit, Offer, Question, Which
from mlappraise.guide.results import SECTION as RESULTS
from mlappraise.guide.review import edit_for
from mlappraise.guide.together import Together
from mlappraise.guide.walk import ONWARD, Walk

_LETTER = "letter"
_FINISH = "finish"
_NEED_NO_NOTE = (YES.word, NOT_APPLICABLE.word)
_UNCONFIRMED = "Nothing with a “?” counts yet. Enter confirms them, and ↓ goes on without."
CANCELLED = "Cancelled. z brings back what you typed."
_MENU_HINT = "In brackets: the questions still open."


@dataclass(frozen=True)
class Prompt:
    """Text that is asked for on top of the current question or comment."""

    label: str
    text: str
    submit: Callable[[str], None]
    is_multiline: bool = False


class Session:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.prompt: Prompt | None = None
        self.menu: Question | None = None
        self.opened: Question | None = None
        """What a choice has opened, such as one line of the card."""
        self.panel = ""
        """`help` or `flags`, when one is open."""
        self.status = ""
        self.error = ""
        self.aside: Sequence[tuple[str, str]] = ()
        """Help that the last answer brought to light, such as what to check for an algorithm."""
        self._offer = 0
        self._manuscript = Manuscript(walk.review.file)
        self._cancelled: tuple[Prompt, Question | None] | None = None
        """With what was opened under it."""
        self._is_over_letter = False
        """The menu was opened from the letter, so closing it returns there."""

    @property
    def question(self) -> Question:
        question = self.menu or self.opened or self.walk.current
        assert question, "the review is finished"
        return question

    @property
    def together(self) -> Together | None:
        return None if self.menu else self.walk.together

    @property
    def is_typing(self) -> bool:
        return bool(self.prompt) or not self.question.choices

    @property
    def prefilled(self) -> str:
        return self.prompt.text if self.prompt else self.question.value if self.is_typing else ""

    @property
    def offer(self) -> Offer | None:
        question = self.question
        values = {choice.value for choice in question.choices}
        offers = [each for each in question.offers if not values or each.value in values]
        return (
            offers[self._offer % len(offers)] if offers and not question.value and not self.prompt else None
        )

    @property
    def choices(self) -> dict[str, Choice]:
        """By key. Those without a key of their own are numbered."""
        numbers = map(str, count(1))
        return {choice.key or next(numbers): choice for choice in self.question.choices}

    @property
    def ticks(self) -> dict[str, Choice]:
        """By key, while the answer finds fault."""
        ticks = None if self.prompt else self.question.shown_ticks
        return {choice.key: choice for choice in ticks.choices} if ticks else {}

    @property
    def which(self) -> list[Which]:
        """What the ticked reasons ask."""
        ticks = None if self.prompt else self.question.shown_ticks
        return [which for id, which in ticks.which.items() if id in ticks.ticked] if ticks else []

    @property
    def can_search(self) -> bool:
        return not self.prompt and self.question.takes_quotes and self._manuscript.is_at_hand

    @property
    def numbers_need_enter(self) -> bool:
        return "10" in self.choices or bool(self.question.digits_for)

    def attempt(self, action: Callable[[], None]) -> bool:
        """Run an action. If it is refused, show why and stay in place."""
        self.error = ""
        try:
            action()
        except InputError as error:
            self.error = error.causes
        return not self.error

    def enter(self, text: str) -> None:
        if self.prompt:
            self.prompt.submit(text)
        elif self.question.digits_for and text:
            self._answer(self.question.digits_for, text)
        elif not self.is_typing and text:
            self.choose(text)
        elif self.is_typing and text.strip() != self.question.value:
            self._answer(text)
        elif (together := self.together) and together.proposed:
            self._go(lambda: self.walk.confirm(together))
            self.status = f"Saved: {counted(len(together.proposed), 'proposed answer')}"
        elif self.question is ONWARD:
            self._answer("no")
        elif self.offer:
            self._answer(self.offer.value)
        elif self.together:
            self._go(lambda: self.walk.skip(self.question, by_row=False))
        else:
            self.skip()

    def choose(self, key: str) -> None:
        if (tick := self.ticks.get(key)) and (ticks := self.question.ticks):
            self.walk.remark(self.question, "ticks", ",".join({tick.value} ^ set(ticks.ticked)))
            self.status = "Saved."
            return
        choice = self.choices.get(key)
        if not choice and key == WHICH_KEY and self.which:
            self._ask_which(self.which)
        elif not choice and key == SEARCH_KEY and self.can_search:
            self.prompt = Prompt("Words in the sentence to quote:", "", self._search)
        elif not choice:
            raise InputError(f'"{key}" is not one of the keys shown.')
        elif self.menu and self.menu.id == QUOTE and self.walk.current:
            self.walk.remark(self.walk.current, QUOTE, choice.value)
            self.menu, self.status = None, "Saved."
        elif self.menu and self.menu.id == PASTE:
            self._settle_paste(self.menu, choice.value)
        elif self.menu and choice.value == _FINISH:
            self._go(self.walk.finish)
        elif self.menu:
            self._go(lambda: self.walk.go_to(None if choice.value == _LETTER else choice.value))
            if (current := self.walk.current) and current.value and not (current.lines or current.together):
                self.status = "This one has its answer. ↓ keeps it and goes on."
        elif choice.opens:
            self.opened, self.status = choice.opens, ""
        elif choice.follow_up:
            self._ask_follow_up(choice)
        else:
            self._answer(choice.value)

    def _ask_which(self, waiting: Sequence[Which]) -> None:
        which, *later = waiting

        def save(text: str) -> None:
            self.walk.remark(self.question, which.part, text)
            self.prompt, self.status = None, "Saved."
            if later:
                self._ask_which(later)

        self.prompt = Prompt(which.prompt, which.words, save)

    def _search(self, words: str) -> None:
        self.menu = self._manuscript.menu_for(words) if words.strip() else None
        self.prompt, self.status = None, ""

    def _ask_follow_up(self, choice: Choice) -> None:
        """A choice that can do without it is saved first, so that leaving the prompt loses nothing."""
        question = self.question
        is_new = choice.value != question.value
        if choice.is_complete_alone and is_new:
            stay = edit_for(question, choice.value)._replace(go_to=question.id)
            self._go(lambda: self.walk.answer(replace(question, answer=lambda *_: stay), choice.value))
            self.status = f"Saved: {choice.label}"
        earlier = "" if is_new else question.follow_up
        self.prompt = Prompt(choice.follow_up, earlier, lambda text: self._answer(choice.value, text))

    def clear(self) -> None:
        if self.question.value and not self.menu:
            self._answer("")

    def cancel(self, typed: str) -> None:
        """Closes what is open at once. The next undo reopens a prompt with what was typed into it."""
        prompt, opened = self.prompt, self.opened
        self.close()
        if prompt and typed != prompt.text:
            self._cancelled, self.status = (replace(prompt, text=typed), opened), CANCELLED

    def undo(self) -> None:
        if self._cancelled and self.status == CANCELLED:
            (self.prompt, self.opened), self.status = self._cancelled, ""
            return
        label = self.walk.undo()
        self._go(lambda: None)
        self.status = f"Undone: {label}"

    def remark(self, name: str) -> None:
        question = self.question

        def save(text: str) -> None:
            self.walk.remark(question, name, text)
            self.prompt, self.status = None, "Saved."

        if not question.remarks:
            raise InputError("Only a checklist answer takes a note or a page.")
        shown = page_of(question.passages or ()) if name == "where" else ""
        self.prompt = Prompt(f"{REMARK_LABELS[name]}:", getattr(question.remarks, name) or shown, save)

    def next_offer(self) -> None:
        self._offer += 1

    def toggle(self, panel: str) -> None:
        self.panel = "" if self.panel == panel else panel

    def skip(self) -> None:
        together = None if self.prompt else self.together
        is_leaving_list = together and together.proposed and together.members[-1].id == self.question.id
        if is_leaving_list and self.status != _UNCONFIRMED:
            self.status = _UNCONFIRMED
            return
        if not self.close():
            self._go(lambda: self.walk.skip(self.question))

    def back(self) -> None:
        if not self.close():
            self._go(lambda: self.walk.back(self.question))

    def close(self) -> bool:
        """Leave the prompt or the menu. False if neither was open."""
        was_open = bool(self.prompt or self.menu or self.opened)
        self.prompt, self.menu, self.opened, self.panel = None, None, None, ""
        if self._is_over_letter:
            self.walk.current, self._is_over_letter = None, False
        return was_open

    def open_menu_over_letter(self) -> None:
        self.walk.current, self.walk.is_finished = ONWARD, False
        self.open_menu()
        self._is_over_letter = True

    def open_menu(self) -> None:
        if self._is_over_letter:
            return
        sections: dict[str, list[Question]] = {}
        for question in self.walk.questions:
            if question is not ONWARD:
                sections.setdefault(question.section, []).append(question)
        choices = [Choice(_LETTER, "The letter", "l"), Choice(_FINISH, "Finish, and write the report", "r")]
        choices += [Choice(members[0].id, name + _left_in(members)) for name, members in sections.items()]
        self.close()
        self.menu = Question(
            "menu", "Jump", "Go to which part?", lambda *_: Edit({}), hint=_MENU_HINT, choices=choices
        )

    @property
    def takes_tables(self) -> bool:
        question = self.walk.current
        is_free = not (self.prompt or self.menu or self.opened)
        return bool(question and question.section in (RESULTS, main_result.SECTION) and is_free)

    def paste_table(self, text: str) -> None:
        """Shows the table as it is read, and asks before it saves anything."""
        self.menu = confirmation_of(text, self.walk.review.file.tree)
        self.panel, self.status, self.aside = "", "", ()

    def _settle_paste(self, confirmation: Question, value: str) -> None:
        if value == "yes" and self.walk.current:
            question, edit = self.walk.current, confirmation.answer(value, "")
            if question.section == main_result.SECTION:
                edit = edit._replace(go_to=main_result.CARD)
            question = replace(question, answer=lambda *_: edit, choices=(), title="The pasted table")
            self._go(lambda: self.walk.answer(question, value))
        self.close()
        self.status = "The results are saved." if value == "yes" else "Nothing was added."

    def _answer(self, value: str, follow_up: str = "") -> None:
        question = asked = self.question
        if self.opened and (outer := self.walk.current):
            edit = edit_for(question, value, follow_up)
            edit = edit._replace(go_to=edit.go_to or outer.id)
            asked = replace(outer, answer=lambda *_: edit, choices=(), title=question.title or question.text)
        elif question.ticks and value in question.ticks.faults and not self.walk.quick:
            stay = edit_for(question, value, follow_up)._replace(go_to=question.id)
            asked = replace(question, answer=lambda *_: stay)
        self._go(lambda: self.walk.answer(asked, value, follow_up))
        if not question.repeats:
            typed = follow_up.strip() if value == main_result.TYPED else ""
            self.status = f"Saved: {typed or question.label_of(value.strip(), short=True) or 'cleared'}"
        after = self.walk.review.questions.get(question.id)
        if after and after.remarks and value not in ("", *_NEED_NO_NOTE) and not after.shown_ticks:
            where = after.remarks.where
            self.status += f", citing {where} (↑ to change that)" if where else " (↑ to add a note or page)"
        if after and not question.choices and after.help != question.help:
            self.aside = after.help
        elif implied := self.walk.implied_by(question):
            self.aside = [("What the figures imply", implied)]

    def _go(self, move: Callable[[], None]) -> None:
        move()
        self._is_over_letter = False
        self.close()
        self.status, self.aside, self._offer = "", (), 0


def _left_in(questions: list[Question]) -> str:
    left = sum(each.is_open and not each.repeats for each in questions)
    return f" ({left})" if left else ""
