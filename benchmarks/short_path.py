"""How long is the short path to the letter?  python benchmarks/short_path.py [FOLDER] [--screens]

Each paper is drafted and taken through the wizard, at 80 columns. Its study file says what is right.

A decision is an answer, a skip, a confirmation, or a correction to a card or a list. The main result is
corrected until its score, validation, n and events are the study file's, and so is a guess of what is
reported or cannot apply. The files say nothing on most of those guesses, so every paper is charged one
correction more. Findings and tables are accepted. The files hold no checklist answers: each costs one
decision, and gets the suggestion or else the first choice. But every second item that has reasons to tick
gets a no, and ticking them costs one decision more.

Words are those of each screen as it is drawn, with its heading and keys, and every row of a list is visited.
A line is not counted again while it stays in the frame, or on the same card or list. Quotations are the
manuscript's words, and are counted apart.
"""

import argparse
import re
import shutil
import statistics
import tempfile
from itertools import cycle
from pathlib import Path

from harness import SHARED
from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.opening import appraise_file
from mlappraise.cli.wizard import page
from mlappraise.cli.wizard.session import Session
from mlappraise.guide.card import card_of
from mlappraise.guide.key_items import LEFT_OUT
from mlappraise.guide.main_result import ACCEPT, CARD
from mlappraise.guide.numbers import pairs_text
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.intake.saving_drafts import draft_study_file
from mlappraise.settings import DEFAULT_SETTINGS

WIDTH = 78
MOST_DECISIONS, MOST_WORDS = 35, 2500
UNLABELLED_CORRECTIONS = 1
QUOTATION = re.compile(r"“(?:[^“”\s]+\s+){3}[^”]*”")


def word_count(text: str) -> int:
    return sum(any(letter.isalnum() for letter in word) for word in text.split())


class Reviewer:
    """Answers from a study file, and keeps count."""

    def __init__(self, walk: Walk, truth: Appraisal, *, prints_screens: bool = False) -> None:
        self.session, self.truth, self.prints_screens = Session(walk), truth, prints_screens
        self.decisions, self.words, self.quoted = UNLABELLED_CORRECTIONS, 0, 0
        self._screen, self._lines, self._frame = "", [""], [""]
        self._finds_fault = cycle((False, True))

    def review(self) -> None:
        while question := self.session.walk.current:
            if question.together:
                self._go_through_list()
            elif question.id == CARD:
                self._correct_card()
            elif question.ticks and next(self._finds_fault):
                self._tick_a_reason()
            else:
                self.give(self._right_answer(question.id))

    def look(self) -> None:
        session = self.session
        current = session.walk.current
        frame = [session.question.section, page.keys(session)]
        lines = [text for _, text in page.body(session, WIDTH)]
        screen = current.together or current.id
        kept = {line.lstrip("▸ ") for line in self._lines} if screen == self._screen else set()
        text = "\n".join(line for line in lines if line.lstrip("▸ ") not in kept)
        own = QUOTATION.sub("", text)
        self.words += word_count(own) + word_count(" ".join(set(frame) - set(self._frame)))
        self.quoted += word_count(text) - word_count(own)
        self._screen, self._lines, self._frame = screen, lines, frame
        if self.prints_screens:
            print(f"── {frame[0]} ──", *lines, sep="\n")

    def give(self, value: str | None) -> None:
        """One decision. None takes the suggestion or else the first choice, and an empty text skips."""
        self.look()
        self.decisions += 1
        session = self.session
        keys = {choice.value: key for key, choice in session.choices.items()}
        if value == "" or (value is None and not keys):
            session.skip()
        elif not keys:
            session.enter(value)
        elif value is None:
            session.choose(keys[session.offer.value if session.offer else next(iter(keys))])
        elif value in keys:
            session.choose(keys[value])
        else:
            session.choose("t")
            session.enter(value)

    def _tick_a_reason(self) -> None:
        self.give("no")
        self.look()
        self.decisions += 1
        self.session.choose("1")
        self.look()
        self.session.enter("")

    def _right_answer(self, id: str) -> str | None:
        study, headline = self.truth.study, self.truth.headline
        if id.startswith(f"{CARD}."):
            return self._card_texts().get(id.removeprefix(f"{CARD}."), "")
        if id == LEFT_OUT:
            return "no" if self._has_what_was_left_out() else "yes"
        return {
            "expected.auc": "0.75",
            "expected.prevalence": f"{headline.events / headline.n:.3f}" if headline.events else "",
            "design.distilled_sample": study.design.distilled_sample or "unclear",
            "design.shared_method": study.design.shared_method or "unclear",
        }.get(id)

    def _has_what_was_left_out(self) -> bool:
        study = self.truth.study
        applies = {
            "distilled_sample": study.design.distilled_sample == "yes",
            "censoring": study.task == "survival",
            "split-by-person": any(
                sample.subjects not in (None, sample.n) for sample in study.samples.values()
            ),
        }
        left_out = (question for question in self.session.walk.questions if question.group == LEFT_OUT)
        return any(applies.get(question.id.rpartition(".")[2]) for question in left_out)

    def _card_texts(self) -> dict[str, str]:
        study, headline = self.truth.study, self.truth.headline
        return {
            "outcome": study.outcome or "",
            "task": study.task,
            "validation": headline.validation or "",
            "scores": pairs_text(headline.result),
            "n": str(headline.n or ""),
            "events": str(headline.events or ""),
        }

    def _correct_card(self) -> None:
        session, headline = self.session, self.truth.headline
        score = next(iter(headline.result.metrics), None)

        def is_wrong(name: str, text: str) -> bool:
            card = card_of(session.walk.review.at)
            if name == "scores":
                own = card.row.result.metrics.get(score)
                return bool(score) and not (
                    own and own.value.value == headline.result.metrics[score].value.value
                )
            shown = card.texts.get(name, "").replace(",", "").lstrip("~")
            return name != "outcome" and bool(text and shown) and shown != text

        for name, text in self._card_texts().items():
            if is_wrong(name, text):
                self.look()
                session.choose(next(key for key, choice in session.choices.items() if choice.value == name))
                self.give(text)
        self.give(ACCEPT)

    def _go_through_list(self) -> None:
        """Looks at every row, as a careful reviewer would, and then confirms."""
        session, rows = self.session, self.truth.rows
        is_reported = {
            "intervals": any(metric.ci for metric in self.truth.headline.result.metrics.values()),
            "calibration": any(name.startswith("calibration") for row in rows for name in row.result.metrics),
            "simple-baseline": any(model.baseline for model in self.truth.study.models.values()),
        }
        members = session.together.members
        for member in members:
            session.walk.go_to(member.id)
            self.look()
            is_missed = is_reported.get(member.id.rpartition(".")[2]) and member.search
            if member.is_open and (is_missed or not member.proposal):
                self.give("yes")
        session.walk.go_to(members[-1].id)
        if session.together.proposed:
            self.decisions += 1
            session.enter("")
        session.walk.go_to(None)


def reviewed(paper: Path, *, prints_screens: bool = False) -> Reviewer:
    truth = appraise_file(paper.with_suffix(".yaml"), (), DEFAULT_SETTINGS)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copy(paper, scratch))
        path = draft_study_file(copy, (), Path(scratch) / "study.yaml").path
        reviewer = Reviewer(
            Walk(Review.open(path, (), DEFAULT_SETTINGS)), truth, prints_screens=prints_screens
        )
        reviewer.review()
    return reviewer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "papers")
    parser.add_argument("--screens", action="store_true", help="Print every screen.")
    arguments = parser.parse_args()
    papers = sorted(path for path in arguments.folder.glob("*") if path.suffix in MANUSCRIPT_SUFFIXES)
    counts = []
    print(f"{'Paper':<18}{'Decisions':>10}{'Words':>8}{'Quoted':>8}")
    for paper in (path for path in papers if path.with_suffix(".yaml").exists()):
        reviewer = reviewed(paper, prints_screens=arguments.screens)
        counts.append((reviewer.decisions, reviewer.words, reviewer.quoted))
        print("{:<18}{:>10}{:>8}{:>8}".format(paper.stem, *counts[-1]))
    if not counts:
        raise SystemExit(f"{arguments.folder} holds no paper with a study file.")
    decisions, words, quoted = map(statistics.median, zip(*counts, strict=True))
    print(f"{'Median':<18}{decisions:>10g}{words:>8g}{quoted:>8g}")
    print(f"{'At most':<18}{MOST_DECISIONS:>10}{MOST_WORDS:>8}")
    raise SystemExit(decisions > MOST_DECISIONS or words > MOST_WORDS)


if __name__ == "__main__":
    main()
