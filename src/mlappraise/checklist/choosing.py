"""Which checklists suit a kind of study."""

from collections.abc import Iterable

from mlappraise.checklist.schema import Checklist, ChecklistKind, StudyKind

STUDY_KINDS = {
    StudyKind.PREDICTION: "A model that combines predictors into a diagnosis or a prognosis",
    StudyKind.DIAGNOSTIC: "The accuracy of a test or an AI system against a reference standard",
    StudyKind.IMAGING: "AI applied to medical images",
    StudyKind.RADIOMICS: "Features computed from medical images",
    StudyKind.BIOLOGY: "Supervised learning on biological data",
    StudyKind.ANY: "Machine learning in any field",
}
QUESTIONS = {
    ChecklistKind.APPRAISAL: "Can the study be believed and used?",
    ChecklistKind.RISK_OF_BIAS: "Could its results be biased?",
    ChecklistKind.REPORTING: "Is it fully reported?",
    ChecklistKind.SCORE: "How do its methods score?",
}
"""What each kind of checklist answers."""


def suited_to(kinds: Iterable[StudyKind], checklists: Iterable[Checklist]) -> list[Checklist]:
    """Those made for the kind of study, then the general ones, and last those that have a successor."""
    wanted = set(kinds)
    suited = [tool for tool in checklists if not tool.studies or {*wanted, StudyKind.ANY} & {*tool.studies}]
    return sorted(suited, key=lambda tool: (bool(tool.superseded_by), wanted.isdisjoint(tool.studies)))
