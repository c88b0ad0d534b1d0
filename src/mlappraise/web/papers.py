"""The folder's study files, gathered by the paper that they rate."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.intake.revisions import FEWEST_TITLE_WORDS
from mlappraise.synthesis.batch.running import ScoredFile, Unscored
from mlappraise.synthesis.reply_fit import handed_out
from mlappraise.synthesis.same_paper import CONSENSUS, Signature, group_by_paper
from mlappraise.synthesis.titles import title_words, titles_are_alike
from mlappraise.web.listing import ListedStudy

Rating = ScoredFile[ListedStudy]
_UNNAMED = "?"


@dataclass(eq=False)
class ListedPaper:
    ratings: list[Rating]
    """Whole appraisals, then the replies to a form, then the consensus."""

    @property
    def lead(self) -> Rating:
        """The file that speaks for the paper: its title, its manuscript."""
        return self.ratings[0]

    @property
    def raters(self) -> list[Rating]:
        return [rating for rating in self.ratings if not is_consensus(rating)]

    @property
    def consensus(self) -> Rating | None:
        return next(filter(is_consensus, self.ratings), None)

    @property
    def blind(self) -> list[Rating]:
        """The blind ratings that are under way. While there is one, no rating's judgements are listed."""
        return [rating for rating in self.ratings if rating.digest.is_blind and len(self.ratings) > 1]

    @property
    def is_club(self) -> bool:
        """As its consensus says or, before it has one, if two or more have replied to a leader's form."""
        if record := self.consensus and self.consensus.digest.consensus:
            return record.club
        return not self.has_only_replies and sum(bool(own.digest.reply_digest) for own in self.ratings) > 1

    @property
    def has_only_replies(self) -> bool:
        return all(rating.digest.reply_digest for rating in self.ratings)

    @property
    def twice(self) -> list[str]:
        """The raters who have more than one file here, and so more than one vote."""
        named = [rating for rating in self.raters if rating.digest.rater]
        totals = Counter((rating.signature.rater, rating.digest.asked) for rating in named)
        again = (rating for rating in named if totals[rating.signature.rater, rating.digest.asked] > 1)
        return list({rating.signature.rater: rating.digest.rater or "" for rating in again}.values())

    @property
    def late(self) -> list[str]:
        """The raters whose present votes its consensus lacks. A club's leader has no vote."""
        records = [rating.digest.consensus for rating in self.ratings if rating.digest.consensus]
        counted = {digest for record in records for digest in record.raters}
        voters = self.raters[any(record.club for record in records) :] if records else []
        lines = [rating.digest for rating in voters]
        if any(record.club for record in records):
            # A reply to another checklist is not counted, and so is never late.
            in_use = {None, *self.lead.digest.checklists, *handed_out(line.asked for line in lines)}
            lines = [line for line in lines if line.asked in in_use]
        return [line.rater for line in lines if line.rater and line.votes not in counted]

    @property
    def is_settled(self) -> bool:
        return bool(self.consensus and not self.consensus.digest.is_disputed and not self.late)

    def rated_by(self, rater: str) -> Rating | None:
        return next((rating for rating in self.ratings if rating.signature.rater == rater.casefold()), None)


def is_consensus(rating: Rating) -> bool:
    return rating.signature.rater == CONSENSUS


def papers_of(outcomes: Iterable[Rating | Unscored]) -> list[ListedPaper]:
    """In the order of their first files."""
    files = [outcome for outcome in outcomes if isinstance(outcome, ScoredFile)]
    groups = group_by_paper(_signatures(files))
    return [ListedPaper(sorted((files[position] for position in group), key=_standing)) for group in groups]


def _signatures(files: Sequence[Rating]) -> list[Signature]:
    """As `group_by_paper` needs them where the files may be of any papers, by any raters."""
    titles = Counter(file.signature.title for file in files)
    unnamed = [file for file in files if not file.signature.rater and titles[file.signature.title] > 1]
    of_raters = {file.signature.title for file in unnamed}
    of_raters -= {file.signature.title for file in unnamed if not _could_be_named_after_a_rater(file)}
    first_with_id: dict[str, Rating] = {}
    signatures = []
    for file in files:
        signature, first = file.signature, first_with_id.setdefault(file.signature.id, file)
        if _shares_only_a_file_name(file, first):
            signature = signature._replace(id=f"{signature.id} in {Path(file.file).parent}")
        if not signature.rater:
            signature = signature._replace(rater=file.file if signature.title in of_raters else _UNNAMED)
        signatures.append(signature)
    return signatures


def _could_be_named_after_a_rater(file: Rating) -> bool:
    """Under one full title, `ana` and `ben` are two raters. A sheet's `li-2020` and `li-2020-2` are not."""
    is_a_name = re.fullmatch(r"\D+(?:-[2-9])?", file.signature.id)
    return bool(is_a_name) and len(title_words(file.digest.title)) >= FEWEST_TITLE_WORDS


def _shares_only_a_file_name(file: Rating, other: Rating) -> bool:
    """Such as `march/paper.yaml` and `april/paper.yaml`."""
    if file.signature.title == other.signature.title or Path(file.file).parent == Path(other.file).parent:
        return False
    return not titles_are_alike(file.digest.title, other.digest.title)


def _standing(rating: Rating) -> tuple[bool, ...]:
    line = rating.digest
    return is_consensus(rating), bool(line.reply_digest), not line.manuscripts, line.is_blind


def paper_with(study: Path, papers: Iterable[ListedPaper]) -> ListedPaper:
    for paper in papers:
        if any(rating.file == str(study) for rating in paper.ratings):
            return paper
    raise InputError("This file is not among the studies that can be opened.", source=study)


def likely_homes(papers: Sequence[ListedPaper]) -> dict[ListedPaper, ListedPaper]:
    """For ratings that stand apart only by their wording of the title, the paper that they may belong to.

    All the words of one title must be in the other, or in its authors and year: `Relapse from phone data`
    or `Müller 2001` for `Forecasting relapse from phone sensor data`. No rater may have rated both.
    """
    if not any(paper.lead.signature.rater for paper in papers):
        return {}
    known = {paper: _all_words(paper) for paper in papers}
    by_word: dict[str, list[ListedPaper]] = {}
    for paper, words in known.items():
        for word in words:
            by_word.setdefault(word, []).append(paper)
    homes = {}
    for short in papers:
        if len(words := title_words(short.lead.digest.title)) < 2:
            continue
        rarest = min((by_word[word] for word in words), key=len)
        fuller = (paper for paper in rarest if paper is not short and words <= known[paper])
        if home := next((paper for paper in fuller if _could_be_one(short, paper)), None):
            stray, home = sorted((short, home), key=_weight)
            if stray.lead.signature.rater:
                homes[stray] = home
    return homes


def _all_words(paper: ListedPaper) -> set[str]:
    line = paper.lead.digest
    return title_words(f"{line.title} {line.name} {line.authors} {line.year}")


def _could_be_one(paper: ListedPaper, other: ListedPaper) -> bool:
    ours, theirs = ([rating.signature for rating in one.ratings] for one in (paper, other))
    dois = {signature.doi for signature in (*ours, *theirs)} - {""}
    years = {paper.lead.digest.year, other.lead.digest.year} - {""}
    raters = {signature.rater for signature in ours}
    return len(dois) < 2 and len(years) < 2 and raters.isdisjoint(signature.rater for signature in theirs)


def _weight(paper: ListedPaper) -> tuple[int, ...]:
    """The lighter of two joins the heavier."""
    return not paper.has_only_replies, not paper.lead.signature.rater, len(paper.ratings)


def likeliest_first(stray: ListedPaper, papers: Iterable[ListedPaper]) -> Iterator[ListedPaper]:
    """The other papers, by how many words they share with it."""
    words = _all_words(stray)
    others = (paper for paper in papers if paper is not stray)
    return iter(sorted(others, key=lambda paper: -len(words & _all_words(paper))))
