"""The words that show a paper's structure: its headings, small print and bylines."""

from collections.abc import Callable

from mlappraise.base.words import words_of
from mlappraise.intake.documents.document import Section


def _listed(entries: str) -> frozenset[str]:
    return frozenset(entries.split(", "))


def _finder(terms: str) -> Callable[[str], bool]:
    """A test for whether a text holds any of these terms. A final * stands for any ending."""
    padded = [f" {term} ".replace("* ", "") for term in terms.split(", ")]
    return lambda text: any(map(f" {' '.join(words_of(text))} ".__contains__, padded))


HEADINGS = {
    Section.ABSTRACT: _listed("abstract, structured abstract"),
    Section.INTRODUCTION: _listed(
        "introduction, background, main, main text, related work, related works, literature review, "
        "background and significance, introduction and background"
    ),
    Section.METHODS: _listed(
        "methods, method, methodology, materials and methods, material and methods, materials and method,"
        " methods and materials, patients and methods, subjects and methods, participants and methods, "
        "data and methods, methods and data, online methods, star methods, research design and methods, "
        "study design and methods, experimental section, experimental procedures, experimental setup, "
        "proposed method, proposed methodology, proposed approach, materials, research methodology, "
        "methods/design"
    ),
    Section.RESULTS: _listed(
        "results, result, findings, results and discussion, results and discussions, result and "
        "discussion, experiments, experimental results, experiments and results, results and analysis, "
        "methods and results, experimental results and discussion"
    ),
    Section.DISCUSSION: _listed(
        "discussion, discussions, conclusion, conclusions, discussion and conclusion, discussion and "
        "conclusions, limitations, concluding remarks, conclusion and future work, conclusions and future"
        " work, comment"
    ),
    Section.BACK: _listed(
        "acknowledgements, acknowledgments, acknowledgement, acknowledgment, funding, author "
        "contributions, authors' contributions, authors’ contributions, conflict of interest, conflicts "
        "of interest, competing interests, declaration of competing interest, declarations, article "
        "information, disclosures, credit authorship contribution statement"
    ),
    Section.REFERENCES: _listed(
        "references, reference, bibliography, literature cited, works cited, reference list, references "
        "and notes"
    ),
}
"""Whole headings, in any letter case and with any numbering."""

# The labels within a structured abstract, without spaces.
ABSTRACT_OPENINGS = _listed(
    "background, backgrounds, importance, objective, objectives, purpose, aim, aims, introduction, "
    "context, rationale, motivation, backgroundandaims, backgroundandpurpose, backgroundandobjectives, "
    "backgroundandobjective, background/objectives, studyobjectives, studyobjective"
)
ABSTRACT_METHODS = _listed(
    "methods, method, design, setting, participants, patients, materialsandmethods, patientsandmethods, "
    "designsettingandparticipants, mainoutcomesandmeasures, exposures, interventions, approach, "
    "studydesignandmethods"
)
ABSTRACT_RESULTS = _listed(
    "results, result, findings, mainresults, methodsandresults, measurementsandmainresults"
)
ABSTRACT_ENDINGS = _listed(
    "conclusion, conclusions, conclusionsandrelevance, interpretation, significance, discussion, "
    "discussionandconclusion, conclusions/significance, conclusions/interpretation"
)

DEGREES = _listed(
    "md, phd, ms, msc, mph, bs, bsc, ba, ma, mbbs, mbchb, rn, do, dphil, mba, mhs, mmsc, pharmd, scd, "
    "drph, frcp, member, senior, fellow, ieee, student, id, and, msci, meng, mas, prof, dr"
)
JOINING_WORDS = _listed("the, of, and, was, were, in, with, a, an, to, for, is, that, we, on, by")

is_boilerplate = _finder(
    "creative commons, all rights reserved, copyright, licensee, open access, corresponding author*, "
    "correspondence, author manuscript, peer review*, personal use, terms of use, has been accepted, "
    "funded by, supported by, conflict of interest, conflicts of interest, competing interests, "
    "disclaimer, permission*, contributed equally, disclosure*, co first, co senior, published in final, "
    "cite this, citation"
)
is_masthead = _finder(
    "journal of, original article, original research, original investigation, original paper, research "
    "article, public access, contents lists, available online, transactions on, proceedings of, "
    "manuscript draft, manuscript number, published works, frontiers in, annals of, department of, "
    "article type, et al, doi, http*, www, editor, editors, edited by, reviewed by"
)
is_affiliation = _finder(
    "university, department, institute, hospital, school, college, center, centre, laboratory, division, "
    "faculty, the"
)
is_methods_heading = _finder(
    "method*, data source*, dataset*, study design, study population, participants, statistical analys*, "
    "data collection, preprocessing"
)
