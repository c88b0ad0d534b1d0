"""Screening a manuscript: its statements, through the rules."""

from collections.abc import Callable, Iterable

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.statements.categories import category_rows_in
from mlappraise.intake.statements.coefficients import coefficient_tables_in
from mlappraise.intake.statements.count_tables import count_tables_in
from mlappraise.intake.statements.design import design_wording_in
from mlappraise.intake.statements.divisions import divisions_in
from mlappraise.intake.statements.fractions import fractions_in
from mlappraise.intake.statements.intervals import intervals_in
from mlappraise.intake.statements.listed_rows import listed_rows_in
from mlappraise.intake.statements.p_values import p_values_in
from mlappraise.intake.statements.performance import performance_in
from mlappraise.intake.statements.repetitions import repetitions_in
from mlappraise.intake.statements.shares import shares_in
from mlappraise.intake.statements.slips import slips_in
from mlappraise.rules.screening.runner import Screening, screen_statements
from mlappraise.settings import Thresholds

READERS: tuple[Callable[[Paper], Iterable[object]], ...] = (
    count_tables_in,
    category_rows_in,
    fractions_in,
    shares_in,
    intervals_in,
    p_values_in,
    repetitions_in,
    listed_rows_in,
    slips_in,
    coefficient_tables_in,
    divisions_in,
    design_wording_in,
)


def screen_paper(paper: Paper, thresholds: Thresholds | None = None) -> Screening:
    statements = [statement for read in READERS for statement in read(paper)]
    screening = screen_statements([*statements, *performance_in(paper, thresholds)])
    screening.unread[:0] = paper.notices
    return screening
