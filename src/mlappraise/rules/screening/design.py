"""Questions about a study's design that its wording raises. Words can mislead, so each is only a note."""

from collections.abc import Callable
from typing import NamedTuple

from mlappraise.rules.rule import Severity, Theme
from mlappraise.rules.screening.finding import Check, Finding, S, Verdicts, screens
from mlappraise.study.places import Source
from mlappraise.study.suggested import Consequence


class Wording(NamedTuple):
    source: Source
    subject: str = ""


class LearningStep(NamedTuple):
    """A step that learns from the data, and so belongs after the split."""

    source: Source
    name: str
    item: str
    used_all_data: bool


class HealthyControls(Wording): ...


class SeveralRowsAPerson(Wording): ...


class RandomPartCalledExternal(Wording): ...


class ChoiceOnTestSet(Wording): ...


class TrainingScoreInAbstract(Wording): ...


class ScoreOnlyInAbstract(Wording): ...


class OptimismOfFlexibleModel(Wording): ...


class PredictiveValueOfCasesAndControls(Wording): ...


def _question(source: Source, item: str | None, message: str, ask: str) -> Verdicts:
    return [Finding(Severity.NOTE, Consequence.RESULT, message, [source], ask=ask, item=item)]


def _asks(takes: type[S], id: str, title: str, needs: str) -> Callable[[Check[S]], Check[S]]:
    return screens(takes, id, title, severity=Severity.NOTE, needs=needs, theme=Theme.DESIGN)


@_asks(LearningStep, "step-before-split", "A step may have seen the test data", "the methods' wording")
def step_before_split(step: LearningStep) -> Verdicts:
    """Oversampling, feature selection or imputation is described before the split, or on all the data.

    Why it matters: the test rows then help to build the model, and its performance is overstated.
    Method: the step is named before the first sentence on the split, and none confines it to training data.
    Limits: methods are not always told in the order in which they were done.
    Source: Kapoor and Narayanan 2023, Patterns 4:100804.
    """
    if step.used_all_data:
        message = f"{step.name} seems to have used all the data. Did the test data take part in it?"
    else:
        message = f"{step.name} is described before the split. Was it done on the training data alone?"
    ask = f"Please state which data {step.name.lower()} used, and redo it if the test data took part."
    return _question(step.source, step.item, message, ask)


@_asks(HealthyControls, "healthy-controls", "Cases against healthy controls", "the methods' wording")
def healthy_controls(wording: HealthyControls) -> Verdicts:
    """The paper speaks of healthy controls.

    Why it matters: clear cases are easier to tell from healthy people than from patients with similar
    complaints, so performance in a clinic will be lower.
    Method: a sentence of the abstract, methods or results names healthy controls, or healthy people
    beside another group.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol.
    """
    message = "Were clear cases set against healthy controls, leaving out those hard to tell apart?"
    ask = "Please report performance among people suspected of the condition, or discuss its lack."
    return _question(wording.source, "realistic-controls", message, ask)


@_asks(
    SeveralRowsAPerson, "several-rows-a-person", "Several rows from one person", "the sample's description"
)
def several_rows_a_person(wording: SeveralRowsAPerson) -> Verdicts:
    """There are more images, visits or samples than people, and no word of splitting by person.

    Why it matters: with one person on both sides of the split, a model can score well by recognising people.
    Method: one sentence counts over a tenth more rows than people, or speaks of several rows for each.
    Source: Kapoor and Narayanan 2023, Patterns 4:100804.
    """
    message = "One person seems to give several rows. Were they all kept on one side of the split?"
    return _question(
        wording.source, "split-by-person", message, "Please state whether the split was by person."
    )


@_asks(
    RandomPartCalledExternal,
    "random-part-called-external",
    "A random part is called external",
    "the methods' wording",
)
def random_part_called_external(wording: RandomPartCalledExternal) -> Verdicts:
    """A sample that was split off at random is called an external validation.

    Why it matters: it shares its setting with the training data, and says nothing of other settings.
    Method: the sample that a random split made is the only one that is called external.
    Source: Youngstrom et al. 2018, Clin Psychol Sci.
    """
    message = 'Is the "external" sample only a random part of the same data, and so internal?'
    ask = "A sample that was split off at random should not be called external."
    return _question(wording.source, "external-validation", message, ask)


@_asks(ChoiceOnTestSet, "chosen-on-test-set", "A choice made on the test set", "the methods' wording")
def chosen_on_test_set(wording: ChoiceOnTestSet) -> Verdicts:
    """A model, a setting or a cut-off seems to have been chosen on the test set.

    Why it matters: the test set then no longer gives an independent estimate.
    Method: a word of choosing or tuning stands just before the test set is named.
    Source: Kapoor and Narayanan 2023, Patterns 4:100804.
    """
    message = "Was the test set used to choose the model or its settings?"
    return _question(
        wording.source, "tuning-after-split", message, "Please state which data each choice rested on."
    )


@_asks(
    TrainingScoreInAbstract,
    "abstract-gives-training-score",
    "The abstract gives a training result",
    "an abstract with scores",
)
def abstract_gives_training_score(wording: TrainingScoreInAbstract) -> Verdicts:
    """The abstract's scores all come from the data that the model was trained on.

    Why it matters: such scores are too high, and the abstract is what most readers see.
    Method: each is matched with the results and tables, which name its sample.
    Source: Grzenda et al. 2021, Am J Psychiatry.
    """
    message = f"The abstract's {wording.subject} seems to be a training result. Is there a held-out one?"
    return _question(wording.source, None, message, "Please give the held-out performance in the abstract.")


@_asks(
    ScoreOnlyInAbstract,
    "score-only-in-abstract",
    "The main score stands only in the abstract",
    "an abstract and a body",
)
def score_only_in_abstract(wording: ScoreOnlyInAbstract) -> Verdicts:
    """The abstract's main score is nowhere in the results or tables that could be read.

    Why it matters: its sample and its interval are then unknown.
    Method: no number of the body rounds to it.
    Limits: it may stand in a figure or a supplement.
    Source: arithmetic.
    """
    message = f"Where does the abstract's {wording.subject} come from? It was not found in the results."
    return _question(
        wording.source, None, message, "Please give this result, with its sample, in the results."
    )


@_asks(
    OptimismOfFlexibleModel,
    "optimism-bootstrap-of-flexible-model",
    "Optimism bootstrap for a flexible model",
    "the methods' wording",
)
def optimism_bootstrap_of_flexible_model(wording: OptimismOfFlexibleModel) -> Verdicts:
    """A forest, boosted trees or a network is validated by correcting for optimism with the bootstrap.

    Why it matters: the correction scores each resample's model on all the rows, of which about 63% trained
    it. A model that can memorise those looks far better than it is, even on noise.
    Method: the paper names such an algorithm and that correction, and no held-out sample or cross-validation.
    Source: the 63% is 1 − 1/e, the share of rows that a bootstrap sample holds.
    """
    message = (
        f"Was the {wording.subject} validated only by the optimism bootstrap, which flatters such a model?"
    )
    ask = "Please add a cross-validated or out-of-bag estimate, which scores nobody whom the model saw."
    return _question(wording.source, "resampling-sound", message, ask)


@_asks(
    PredictiveValueOfCasesAndControls,
    "predictive-values-from-case-control",
    "Predictive values from cases and controls",
    "a PPV or NPV, and the design's wording",
)
def predictive_values_from_case_control(wording: PredictiveValueOfCasesAndControls) -> Verdicts:
    """A PPV or NPV is reported from a sample whose share of cases the authors chose.

    Why it matters: predictive values move with prevalence, so these will not hold in practice.
    Method: the paper calls itself a case-control study or matches controls, and never speaks of adjusting
    to a prevalence.
    Source: McFall and Treat 1999, Annu Rev Psychol.
    """
    message = f"The {wording.subject} may be from a case-control sample. Does it use a real prevalence?"
    ask = "Please give predictive values at the prevalence of the intended setting, or leave them out."
    return _question(wording.source, None, message, ask)
