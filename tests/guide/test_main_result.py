import json
import random

import pytest

from mlappraise.base.errors import InputError
from mlappraise.cli.wizard import page
from mlappraise.cli.wizard.session import Session
from mlappraise.comments.summary import proposed_summary
from mlappraise.guide.drafts import accepted_drafts
from mlappraise.guide.numbers import pairs_text, pairs_values
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.intake.saving_drafts import draft_study_file
from mlappraise.rules.rule import Severity
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.metrics import METRICS, metric_keys
from mlappraise.study.reading import build_study
from support import EXAMPLES, run

SAMPLES = [
    {"n": "1,711", "events": "240", "role": "all", "quote": "We enrolled 1,711 adults; 240 had sepsis."},
    {"n": "1200", "events": "175", "name": "training", "role": "training", "quote": "Training: 1200 (175)."},
    {"n": "511", "events": "65", "name": "Leeds test set", "role": "test", "quote": "Of 511, 65 had it."},
]
FACTS = [
    {"key": "outcome", "value": "sepsis", "quote": "We predict sepsis on the ward.", "page": 1},
    {"key": "candidate_predictors", "value": "40", "quote": "There were 40 candidate variables.", "page": 2},
]
# 57 of 65 cases and 232 of 446 others give these three scores.
FITTING = {"sensitivity": ".877", "specificity": ".520", "ppv": ".210"}


def drafted(model, auc, *, where="Table 2", quote="A row.", **values):
    shared = {"validation": "split", "n": "511", "events": "65", "where": where}
    values = {"model": model, "auc": auc, **shared, **values}
    return {"quote": quote, "page": 3, "values": {key: text for key, text in values.items() if text}}


TABLE = [drafted("Random forest", ".84"), drafted("SVM", ".81"), drafted("Logistic regression", ".83")]


class Wizard:
    """The wizard at the card, driven by its keys."""

    def __init__(self, path):
        self.walk = Walk(Review.open(path, (), DEFAULT_SETTINGS))
        self.walk.current = next(q for q in self.walk.questions if q.id.startswith("card"))
        self.session = Session(self.walk)

    def press(self, *keys):
        """Each is a key or, where the wizard takes a line, that line. An empty one is Enter."""
        for key in keys:
            is_line = len(key) != 1 or self.session.is_typing
            (self.session.enter if is_line else self.session.choose)(key)
        return self.study

    def answer(self, id, value, follow_up=""):
        self.walk.answer(self.walk.review.questions[id], value, follow_up)
        return self.study

    @property
    def study(self):
        return self.walk.review.appraisal.study

    @property
    def rows(self):
        return self.walk.review.appraisal.rows

    @property
    def rules(self):
        return {flag.rule for flag in self.walk.review.appraisal.flags}

    @property
    def errors(self):
        return [flag for flag in self.walk.review.appraisal.flags if flag.severity is Severity.ERROR]

    @property
    def screen(self):
        return " ".join(" ".join(text for _, text in page.body(self.session, 78)).split())

    @property
    def table(self):
        return next(id for id in self.walk.review.questions if id.startswith("tables."))


@pytest.fixture
def wizard(tmp_path):
    def start(drafts=TABLE, **study):
        suggested = {"samples": SAMPLES, "facts": FACTS, "results": drafts} if drafts else None
        values = {"title": "A", "suggested": suggested, **study}
        (tmp_path / "study.yaml").write_text(json.dumps({key: own for key, own in values.items() if own}))
        return Wizard(tmp_path / "study.yaml")

    return start


def test_the_card_shows_each_part_beside_its_source_and_counts_for_nothing_yet(wizard):
    at_card = wizard()
    for line in ("Outcome sepsis p. 1 “… predict sepsis", "n 511 “Of 511, 65", "Predictors 40 p. 2"):
        assert line in at_card.screen
    assert not (at_card.study.results or at_card.study.outcome or at_card.study.samples)


def test_enter_accepts_all_of_the_card(wizard):
    review = wizard()
    study = review.press("")
    [row] = review.rows
    assert (row.name, row.n, row.events) == ("Random forest on Leeds test set (held-out split)", 511, 65)
    assert (study.outcome, row.result.headline, study.samples[row.model.trained_on].n) == (
        "sepsis",
        True,
        1200,
    )
    assert {"few-events", "small-test-set"} <= review.rules


def test_three_enters_bring_the_comparison_with_the_baseline(wizard):
    review = wizard()
    review.press("", "", "")
    assert review.walk.current.section != "The main result"
    assert "no-gain-over-baseline" in review.rules


def test_a_rival_is_one_key_away_and_keeps_the_corrections_that_are_of_the_paper(wizard):
    review = wizard()
    review.press("p", "55", "r", "AUC .5", "2")
    assert "Model Logistic regression" in review.screen
    review.press("")
    [row] = review.rows
    assert (row.model_name, row.value("auc").text, row.model.candidate_predictors) == (
        *("Logistic regression", ".83", 55),
    )


def test_a_correction_is_kept_in_the_file_and_accepts_nothing(wizard):
    review = wizard()
    assert not review.press("v", "1", "m", "Forest v2").results
    again = Wizard(review.walk.review.file.path)
    again.press("")
    assert again.rows[0].name == "Forest v2 on Leeds test set (external validation)"


@pytest.mark.parametrize("before", [(), ("",)], ids=["drafted", "accepted"])
@pytest.mark.parametrize(
    ("keys", "counts"),
    [(("a",), (1711, 240)), (("510",), (510, 65)), (("t", "90"), (90, None)), (("u",), (None, 65))],
    ids=["picked", "slightly corrected", "other rows", "not stated"],
)
def test_the_events_follow_their_size(wizard, before, keys, counts):
    review = wizard()
    review.press(*before)
    review.walk.go_to("card")
    review.press("n", *keys)
    assert review.walk.current.id == "card"
    review.press("y")
    assert (review.rows[0].n, review.rows[0].events) == counts


def test_a_slightly_corrected_sample_keeps_its_name(wizard):
    review = wizard()
    review.press("n", "510", "")
    assert review.rows[0].sample_name == "Leeds test set"


def test_a_guessed_size_that_the_scores_do_not_fit_is_left_to_the_reviewer(wizard):
    review = wizard([drafted("LASSO", None, n="1,711", events="800", **FITTING)])
    assert "The scores do not fit the 1,711 (800 events) found" in review.screen
    review.press("")
    assert (review.rows[0].n, review.errors, review.walk.current.id) == (None, [], "card.n")
    assert "a 511 (65 events): Leeds test set “" in review.screen
    review.press("a")
    assert (review.rows[0].n, review.rows[0].events) == (511, 65)


@pytest.mark.parametrize(("part", "keys"), [("task", "k1"), ("scores", ["r", "Se .877, Sp .520, PPV .210"])])
def test_a_size_that_was_shown_outlives_a_correction_that_makes_it_clash(wizard, part, keys):
    scores = FITTING if part == "task" else {}
    facts = [{"key": "task", "value": "survival" if part == "task" else "binary", "quote": "A Cox model."}]
    draft = drafted("LASSO", ".80", n="1,711", events="800", **scores)
    review = wizard(suggested={"facts": facts, "results": [draft]})
    assert "do not fit" not in review.screen
    review.press(*keys)
    assert "The scores do not fit these counts." in review.screen
    review.press("y")
    assert (review.rows[0].n, review.rows[0].events) == (1711, 800)


def test_a_size_printed_with_the_scores_is_no_guess(wizard):
    review = wizard([drafted("LASSO", None, n="400", events="200", quote="Of 400, 200 cases.", **FITTING)])
    review.press("")
    assert review.rows[0].n == 400
    assert "matrix-inconsistent" in review.rules


def test_the_whole_sample_is_doubted_as_the_size_of_a_split(wizard):
    assert "seems to be the whole sample" in wizard([drafted("SVM", ".8", n="1711", events="240")]).screen


def test_a_test_set_never_passes_for_the_training_sample(wizard):
    review = wizard([drafted("SVM", ".8", validation="cross-validation")])
    review.press("")
    assert "few-events" in review.rules
    review.walk.go_to("card")
    review.press("v", "1")
    assert "few-events" not in review.rules


def test_without_a_manuscript_the_card_is_typed(wizard):
    review = wizard(None)
    assert not review.press("sepsis", "1").results
    review.press("XGBoost", "3", "0.84 (0.80 to 0.88), sensitivity 87%", "511", "65", "1200", "40", "175")
    [row] = review.rows
    assert (row.name, row.events, str(row.value("auc"))) == (
        "XGBoost on test set (held-out split)",
        65,
        "0.84",
    )
    assert review.walk.current.section != "The main result"


@pytest.mark.parametrize(("key", "text"), [("r", "high"), ("r", "AUC high"), ("p", "many")])
def test_a_part_that_cannot_be_read_is_refused(wizard, key, text):
    review = wizard([drafted("SVM", ".8")], outcome="sepsis")
    before = review.walk.review.file.path.read_text()
    with pytest.raises(InputError):
        review.press(key, text)
    assert review.walk.review.file.path.read_text() == before


@pytest.mark.parametrize("metric", METRICS)
def test_the_scores_read_back_as_they_are_shown(metric):
    [result] = build_study({"title": "A", "results": [{"tp": "3", metric: "0.50 (0.40 to 0.60)"}]}).results
    values = pairs_values(pairs_text(result), result.model_copy(update={"metrics": {}}))
    assert {key: value for key, value in values.items() if value} == metric_keys(result.metrics) | {"tp": "3"}


def test_a_table_is_one_decision_and_accepting_twice_adds_nothing(wizard):
    review = wizard()
    review.press("", "")
    review.answer(review.table, "accept")
    review.answer("card", "accept")
    assert sorted((row.model_name, row.n) for row in review.rows) == [
        *(("Logistic regression", 511), ("Random forest", 511), ("SVM", 511))
    ]


def test_rows_can_be_unticked_brought_back_and_taken_out_again(wizard):
    review = wizard()
    review.press("")
    with pytest.raises(InputError, match="from 1 to 2"):
        review.answer(review.table, "some", "3")
    assert len(review.answer(review.table, "some", "2").results) == 2
    review.answer(review.table, "again")
    assert len(review.answer(review.table, "accept").results) == 3
    assert len(review.answer(review.table, "leave-out").results) == 1
    assert len(review.study.suggested.left_out) == 2


def test_a_row_that_was_typed_before_is_not_added_again(wizard):
    review = wizard(models={"svm": {"algorithm": "SVM"}}, results=[{"auc": ".81"}])
    assert [row.model_name for row in review.rows] == ["SVM"]
    assert len(review.answer(review.table, "accept").results) == 3


def test_no_row_gets_a_guessed_sample(wizard):
    others = [
        drafted("Fits", None, **FITTING),
        drafted("Balanced", None, sensitivity=".80", specificity=".80", ppv=".80"),
        drafted("Guessed", ".7", n="300", events="150"),
        drafted("Printed", ".7", n="120", events="30", quote="Printed (n = 120)"),
        drafted("Women", ".7", n=None, events=None, label="Women"),
    ]
    review = wizard([TABLE[0], *others])
    review.press("", "")
    assert {row.model_name: (row.n, row.events) for row in review.rows[1:]} == {
        "Fits": (511, 65),
        "Printed": (120, None),
        **dict.fromkeys(("Balanced", "Guessed", "Women"), (None, None)),
    }
    assert not review.errors


def test_the_rows_follow_the_corrections_of_the_card(wizard):
    review = wizard([*TABLE[:2], drafted("Random forest", ".99", validation="apparent", n=None, events=None)])
    review.press("m", "RF-2", "v", "1", "n", "t", "500", "", "")
    assert sorted((row.model_name, row.validation, row.n) for row in review.rows) == [
        *(("RF-2", "apparent", None), ("RF-2", "external", 500), ("SVM", "external", 500))
    ]


def test_rows_that_differ_only_by_site_or_cut_off_are_told_apart(wizard):
    rest = {"n": None, "events": None, "validation": "external"}
    sites = [drafted("SVM", ".8", sample=f"Hospital {site}", **rest) for site in "AB"]
    cut_offs = [drafted("SVM", None, sensitivity=".9", threshold=cut_off, **rest) for cut_off in (".2", ".5")]
    review = wizard([TABLE[0], *sites, *cut_offs])
    review.press("", "")
    details = [row.name.removeprefix("SVM (external validation, ") for row in review.rows[1:]]
    assert details == ["Hospital A)", "Hospital B)", "cut-off .2)", "cut-off .5)"]


def test_the_text_adds_only_results_whose_model_is_named(wizard):
    in_text = {"where": "Results, p. 3", "n": None, "events": None}
    unnamed = drafted(None, ".73", validation="cross-validation", **in_text)
    review = wizard([drafted("SVM", ".8", **in_text), unnamed, drafted("NEWS score", ".6", **in_text)])
    review.press("")
    review.walk.go_to(review.table)
    review.press("")
    assert [row.model_name for row in review.rows] == ["SVM", "NEWS score"]


def test_an_unnamed_score_of_the_same_sentence_can_be_the_comparator(wizard):
    sentence = {"quote": "The AUCs were .60 for the baseline and .65 with EEG.", "where": "Results, p. 5"}
    review = wizard([drafted(None, ".65", **sentence), drafted(None, ".60", **sentence)])
    review.press("")
    assert "1 AUC .60, in the same sentence" in review.screen
    review.press("1")
    assert [(row.model.baseline, row.n) for row in review.rows] == [(False, 511), (True, 511)]
    assert "no-gain-over-baseline" in review.rules


def test_a_comparator_called_the_main_model_is_joined_with_it(wizard):
    external = drafted("Our model", ".70", auc_ci=[".66", ".74"], validation="external")
    review = wizard([external, drafted("XGBoost", ".90", auc_ci=[".88", ".92"], n=None, events=None)])
    study = review.press("", "", "m", "1")
    assert len(study.models) == 1
    assert "validation-gap" in review.rules


def test_any_result_can_be_given_another_model_and_validation(wizard):
    review = wizard()
    review.press("", "")
    review.walk.go_to("results.more")
    review.press("e", "2", "m", "NEWS+", "1")
    assert review.rows[1].name == "NEWS+ on Leeds test set (external validation)"


NAMED = {
    "samples": {
        "all": {"n": 900},
        "mgb": {"n": 600, "part_of": "all"},
        "icu": {"n": 90, "events": 20, "part_of": "mgb"},
    },
    "models": {"ipw": {"trained_on": "mgb", "primary": True}, "lr": {"predictors": 4}},
    "results": [
        {"model": "ipw", "sample": "mgb", "auc": ".8"},
        {"model": "lr", "sample": "icu", "auc": ".7", "validation": "split"},
    ],
    "dismissed": [{"rule": "small-test-set", "reason": "Known.", "model": "lr", "sample": "icu"}],
}


@pytest.fixture
def named(wizard):
    return wizard(None, **NAMED)


def test_a_new_name_shows_everywhere_and_keeps_what_was_dismissed(named):
    named.answer("models.lr.name", "Logistic regression")
    named.answer("samples.icu.name", "Leeds ICU")
    assert named.rows[1].subject == "Logistic regression on Leeds ICU"
    assert [flag.rule for flag in named.walk.review.appraisal.findings.dismissed] == ["small-test-set"]


def test_another_models_name_joins_the_two(named):
    study = named.answer("models.lr.name", "IPW")
    assert [result.model for result in study.results] == ["ipw", "ipw"]
    assert (study.models["ipw"].predictors, study.dismissed[0].model) == (4, "ipw")


def test_a_removed_sample_leaves_no_reference(named):
    with pytest.raises(InputError, match="Nothing was removed"):
        named.answer("names.remove", "samples.mgb", "no")
    study = named.answer("names.remove", "samples.mgb", "yes")
    assert (study.results[0].sample, study.models["ipw"].trained_on) == ("not-stated", "not-stated")
    assert study.samples["icu"].part_of == "all"


def test_a_removed_model_takes_its_results_but_no_answers(named):
    named.walk.review = named.walk.review.save({("answers", "probast/ipw", "1.1"): "yes"})
    with pytest.raises(InputError, match="answers of its own"):
        named.answer("names.remove", "models.ipw", "yes")
    study = named.answer("names.remove", "models.lr", "yes")
    assert ([result.model for result in study.results], study.dismissed) == (["ipw"], ())


def test_drafting_again_keeps_the_cards_corrections_and_sources(tmp_path):
    paper, path = EXAMPLES / "invented-manuscript.pdf", tmp_path / "study.yaml"
    draft_study_file(paper, [], path)
    Wizard(path).press("r", "AUC 0.51")
    draft_study_file(paper, [], path)
    before = Wizard(path).press("")
    after = draft_study_file(paper, [], path).study
    assert after.results[0].metrics["auc"].value.text == "0.51"
    assert (after.suggested.results, after.suggested.accepted) == (
        *(before.suggested.results, before.suggested.accepted),
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_keys_lose_no_draft_and_accept_none_twice(wizard, seed):
    rng, review = random.Random(seed), wizard([*TABLE, drafted("NEWS", ".6", where="Results, p. 3")])
    texts = ["", "yes", "1", "120", "AUC .7", "SVM", "~90", "a: #b", "not-stated", "511 (600 events)"]
    for _ in range(60):
        own = ("card", "tables", "comparator", "names", "models", "results.remove")
        question = rng.choice([q for id, q in review.walk.review.questions.items() if id.startswith(own)])
        if question.choices and (opened := rng.choice(question.choices).opens):
            review.session.opened, review.walk.current = opened, question
        else:
            review.session.opened, review.walk.current = None, question
        keys = list(review.session.choices) or texts
        review.session.prompt = None
        if review.session.attempt(lambda keys=keys: review.press(rng.choice(keys))) and review.session.prompt:
            review.session.attempt(lambda: review.press(rng.choice(texts)))
        assert "cannot be edited safely" not in review.session.error
        suggested = review.study.suggested
        drafts = (*suggested.results, *suggested.accepted, *suggested.left_out)
        assert sorted(draft.values["auc"] for draft in drafts) == [".6", ".81", ".83", ".84"]


def test_events_that_the_paper_omits_are_asked_for_until_they_are_entered(wizard):
    review = wizard([drafted("SVM", ".8", n="264", events=None)])
    review.press("", "u")
    path, request = review.walk.review.file.path, "number with and without the outcome"
    assert request in run("letter", path).stdout
    assert not review.walk.review.questions["card.events"].is_open
    review.walk.go_to("card")
    review.press("e", "40")
    assert review.rows[0].events == 40
    assert request not in run("letter", path).stdout


@pytest.mark.parametrize(("n", "is_offered"), [("511", True), ("90", False)])
def test_a_table_of_other_scores_on_the_same_people_is_on_the_short_path(wizard, n, is_offered):
    main = drafted("Full model", ".8", where="Results, p. 3")
    review = wizard([main, drafted("Score above 2", None, n=n, **FITTING)])
    review.press("")
    assert ("Table 2: accept 1 more result?" in review.screen) == is_offered


@pytest.mark.parametrize("width", range(60, 100, 3))
def test_no_line_of_the_card_runs_off_the_screen(wizard, width):
    review = wizard([drafted("SVM", ".84", **FITTING)])
    assert max(len(text) for _, text in page.body(review.session, width)) <= width


def test_the_card_names_the_people_and_the_model_as_the_summary_will(tmp_path):
    facts = [
        *FACTS,
        {"key": "model", "value": "random forest", "quote": "We grew a random forest."},
        {"key": "population", "value": "ward patients", "quote": "Sepsis in ward patients"},
        {"key": "population", "value": "adults with fever", "quote": "We enrolled adults with fever."},
    ]
    results = [drafted("All signs", ".84"), drafted("All signs", ".88", validation="apparent")]
    models = [{"name": "All signs", "role": "main", "quote": "A row."}]
    path = tmp_path / "study.yaml"
    path.write_text(
        json.dumps({"title": "T", "suggested": {"facts": facts, "models": models, "results": results}})
    )
    wizard = Wizard(path)
    assert wizard.study.population is None
    assert wizard.press("h", "a", "").population == "adults with fever"
    table = next(
        question for id, question in wizard.walk.review.questions.items() if id.startswith("tables.")
    )
    wizard.answer(table.id, table.choices[0].value)
    assert [row.model_name for row in wizard.rows] == ["random forest"] * 2


def in_text(model, auc, page, **values):
    row = drafted(model, auc, where=f"Results, p. {page}", quote=f"{model} gave {auc}.", **values)
    return row | {"page": page}


RIVALS = [in_text("CRP", "0.93", 3), in_text("Gut panel", "0.83", 5), in_text("CRP", "0.74", 5)]


@pytest.mark.parametrize("is_accepted", [False, True])
@pytest.mark.parametrize(
    ("typed", "where"),
    [("AUC .83", "Results, p. 5"), ("AUC .61", None), ("AUC 93%, sensitivity 80%", "Results, p. 3")],
)
def test_scores_that_are_typed_over_find_their_page_again_or_lose_it(wizard, typed, where, is_accepted):
    review = wizard(RIVALS)
    if is_accepted:
        review.press("")
        review.walk.go_to("card")
    review.press("r", typed)
    [line] = [line for line in review.walk.review.questions["card"].lines if line.label == "Scores"]
    assert (line.passage and f"Results, p. {line.passage.page}") == where
    review.press("")
    assert review.rows[0].result.where == where
    assert list(accepted_drafts(review.study)) == [0]


def test_a_score_that_is_retyped_among_the_results_loses_its_page_until_it_is_put_back(wizard):
    review = wizard(RIVALS)
    review.press("")
    assert review.answer("results.0.auc", ".61").results[0].where is None
    assert review.answer("results.0.auc", ".93").results[0].where == "Results, p. 3"


def test_another_models_score_brings_its_name(wizard):
    study = wizard(RIVALS).press("r", "AUC .83", "")
    assert [(key, model.name or model.algorithm) for key, model in study.models.items()] == [
        ("gut-panel", "Gut panel")
    ]


def test_a_corrected_model_keeps_nothing_of_the_wrong_one(wizard):
    review = wizard([drafted("Logistic regression", ".7"), drafted("Logistic regression", ".6", label="Men")])
    study = review.press("m", "Gut panel", "r", "AUC .9", "")
    assert [(key, model.algorithm) for key, model in study.models.items()] == [("gut-panel", "Gut panel")]
    review.answer(review.table, "accept")
    assert [row.model_name for row in review.rows] == ["Gut panel", "Logistic regression"]


@pytest.mark.parametrize(
    ("answers", "key"), [(None, "gut-panel"), ({"core": {"sites": "no"}}, "logistic-regression")]
)
def test_a_model_that_is_corrected_later_keeps_its_key_only_for_the_answers(wizard, answers, key):
    review = wizard([drafted("Logistic regression", ".7")], answers=answers)
    review.press("")
    review.walk.go_to("card")
    review.press("m", "Gut panel")
    [row] = review.rows
    assert (row.result.model, row.model_name, row.model.algorithm) == (key, "Gut panel", "Gut panel")
    assert (row.model.primary, row.model.candidate_predictors, row.model.trained_on) == (True, 40, "training")


def test_validation_may_be_not_stated_and_is_then_not_asked_again(wizard):
    review = wizard()
    review.press("v", "7")
    assert "Validation Not stated" in review.screen
    [result] = review.press("").results
    assert (result.validation, result.not_reported) == (None, "validation")
    assert "card.validation" not in review.walk.review.questions
    [result] = review.answer("results.0.validation", "bootstrap").results
    assert (result.validation, result.not_reported) == ("bootstrap", None)


def test_the_inputs_are_confirmed_with_the_card(wizard):
    facts = [*FACTS, {"key": "inputs", "value": "vital signs", "quote": "From vital signs."}]
    review = wizard(suggested={"facts": facts, "results": TABLE})
    assert ("From vital signs" in review.screen, review.study.inputs) == (True, None)
    assert review.press("").inputs == "vital signs"
    review.walk.go_to("card")
    assert review.press("f", "blood tests").inputs == "blood tests"


UNPLACED = {"validation": None, "n": None, "events": None}


def test_a_comparator_of_the_same_table_is_taken_to_be_on_the_same_people(wizard):
    review = wizard([TABLE[0], drafted("Ward rule", ".7", **UNPLACED)])
    review.press("", "")
    assert "Ward rule, on the same people" in review.screen
    assert "other people" not in review.screen
    review.answer("comparator", "ward-rule")
    assert review.rows[1].test == review.rows[0].test
    assert ".7 for the Ward rule" in proposed_summary(review.walk.review.appraisal)


@pytest.mark.parametrize(("choice", "n"), [("ward-rule", 511), ("apart:ward-rule", None)])
def test_of_a_comparator_from_elsewhere_the_choice_says_on_whom(wizard, choice, n):
    review = wizard([TABLE[0], drafted("Ward rule", ".7", where="Table 5", **UNPLACED)])
    review.press("")
    review.answer(review.table, "accept")
    review.answer("comparator", choice)
    assert (review.rows[1].model.baseline, review.rows[1].n) == (True, n)
    assert review.walk.review.questions["comparator"].value == choice


def test_a_second_cohort_is_offered_as_a_row_without_the_first_ones_size(wizard):
    shared = {"where": "Results, p. 3", "quote": "It was .84 on the wards and .80 in the clinic cohort."}
    review = wizard([drafted("SVM", ".84", **shared), drafted(None, ".80", label="clinic cohort", **shared)])
    review.press("", "")
    assert [(row.model_name, row.label, row.n) for row in review.rows] == [
        ("SVM", None, 511),
        ("SVM", "clinic cohort", None),
    ]


def test_enter_leaves_out_a_row_for_another_outcome(wizard):
    rows = [("SVM", ".84", "Sepsis"), ("NEWS", ".7", "Sepsis"), ("SVM", ".9", "Death")]
    review = wizard([drafted(model, auc, label=label) for model, auc, label in rows])
    study = review.press("", "")
    assert [result.label for result in study.results] == ["Sepsis", "Sepsis"]
    assert [draft.values["label"] for draft in study.suggested.left_out] == ["Death"]


def test_a_score_from_another_part_of_the_text_is_not_ticked(wizard):
    review = wizard([in_text("SVM", ".84", 3), in_text("NEWS", ".7", 3), in_text("CRP", ".72", 7)])
    review.press("", "")
    assert [row.model_name for row in review.rows] == ["SVM", "NEWS"]


def test_code_on_request_is_guessed_to_be_partly_available(wizard):
    passage = {"quote": "Ask us for the code.", "items": {"code-available": 1}}
    review = wizard(
        suggested={"results": TABLE, "digests": ["a"], "code_on_request": True, "item_passages": [passage]}
    )
    questions = review.walk.review.questions.values()
    [offer] = next(question for question in questions if question.title == "Access to the code").offers
    assert (offer.value, offer.passage.quote) == ("partly", passage["quote"])


def two_outcomes():
    uncounted = {"n": None, "events": None}
    return [
        drafted("Random forest", ".95", label="Fever"),
        drafted("SVM", ".93", label="Fever"),
        drafted("SVM", ".71", label="Septic shock", **uncounted),
        drafted("Random forest", ".78", label="Septic shock", **uncounted),
    ]


@pytest.mark.parametrize("keys", [("l", "septic shock"), ("r", "AUC .78"), ("o", "early septic shock")])
def test_samples_and_comparators_follow_the_row_that_is_typed(wizard, keys):
    review = wizard(two_outcomes())
    review.press(*keys, "")
    review.answer("card.n", "other:", "511 (30 events)")
    review.answer(review.table, "accept")
    assert sorted((row.label, row.model_name, row.events) for row in review.rows) == [
        ("Fever", "Random forest", None),
        ("Fever", "SVM", None),
        ("Septic shock", "Random forest", 30),
        ("Septic shock", "SVM", 30),
    ]
    assert "compares with .71 for" in proposed_summary(review.walk.review.appraisal).replace("0.", ".")


def test_a_row_typed_after_accepting_is_neither_lost_nor_doubled(wizard):
    review = wizard(two_outcomes())
    review.press("")
    review.walk.go_to("card")
    review.press("l", "Septic shock")
    assert [(row.label, row.is_headline) for row in review.rows] == [("Fever", False), ("Septic shock", True)]


def test_what_sets_a_hidden_row_apart_is_shown(wizard):
    rows = [drafted(f"Model {number}", f".8{number}") for number in range(8)]
    review = wizard([*rows, drafted("Model 9", ".70", validation="external", label="Women")])
    review.press("")
    assert "1 external validation; Women" in review.screen


def test_a_chosen_comparator_is_in_the_summary_although_its_validation_was_misread(wizard):
    review = wizard([TABLE[0], drafted("SOFA", ".70", validation="external")])
    review.press("", "y")
    review.answer("comparator", "sofa")
    assert "70 for SOFA" in proposed_summary(review.walk.review.appraisal)


def test_an_unnamed_comparator_in_the_next_sentence_is_offered(wizard):
    main = drafted(None, ".83", where="p. 3", quote="The swab gave .83.")
    review = wizard([main, drafted(None, ".85", where="p. 3", quote="That is less than the biopsy's .85.")])
    review.press("")
    assert "AUC .85, in the same paragraph" in review.screen


def test_one_accepted_row_can_be_picked_to_correct_or_remove(wizard):
    review = wizard()
    review.press("", "")
    review.walk.go_to(review.table)
    review.press("p", "2", "t", "1")
    assert [row.validation for row in review.rows] == ["split", "split", "external"]
    review.press("p", "1", "d")
    assert [row.model_name for row in review.rows] == ["Random forest", "Logistic regression"]


def test_a_single_marker_is_not_given_the_papers_count_of_predictors(wizard):
    review = wizard([drafted("Ferritin", ".84", validation="apparent")])
    review.press("")
    assert review.rows[0].model.candidate_predictors is None
    assert "a single marker" in review.screen
    review.press("a")
    assert review.rows[0].model.candidate_predictors == 1


def test_a_database_typed_as_the_inputs_is_queried(wizard):
    review = wizard()
    review.press("f", "MIMIC-III")
    assert "That is where the data came from" in review.screen


def in_sentence(model, auc, page, quote):
    return drafted(model, auc, where=f"p. {page}", quote=quote) | {"page": page}


TWO_COMPARISONS = [
    in_sentence("Swab", ".85", 3, "For tumours the swab gave .85, and the smear .93."),
    in_sentence("Smear", ".93", 3, "For tumours the swab gave .85, and the smear .93."),
    in_sentence("Panel", ".82", 5, "For any lesion the panel gave .82, and the smear .74."),
    in_sentence("Smear", ".74", 5, "For any lesion the panel gave .82, and the smear .74."),
]


def test_the_rows_beside_a_retyped_result_are_its_own(wizard):
    review = wizard(TWO_COMPARISONS)
    review.press("r", "AUC .82", "")
    assert "Beside it in the text: accept 1 more result" in review.screen
    review.press("")
    assert [(row.model_name, row.discrimination.value.text, row.n) for row in review.rows] == [
        ("Panel", ".82", 511),
        ("Smear", ".74", 511),
    ]


def test_nothing_is_beside_a_typed_result_that_was_not_found(wizard):
    review = wizard(TWO_COMPARISONS)
    review.press("r", "AUC .61", "")
    assert not any(
        "Beside it" in (question.title or "") for question in review.walk.review.questions.values()
    )


def card_line(review, label):
    return next(line for line in review.walk.review.questions["card"].lines if line.label == label)


def test_a_typed_count_has_a_source_only_where_it_is_stated_as_that_count(wizard):
    cited = {"key": "events", "value": "19", "quote": "Sepsis was defined as before (19, 24-26)."}
    stated = {"key": "events", "value": "31", "quote": "Sepsis developed in 31 of them."}
    main = drafted("Random forest", ".84", quote="On day 90 the AUC was .84.")
    review = wizard(suggested={"samples": SAMPLES, "facts": [cited, stated], "results": [main]})
    for key, label, count, is_found in (
        ("n", "n", "19", False),
        ("n", "n", "31", False),
        ("n", "n", "90", False),
        ("e", "Events", "19", False),
        ("e", "Events", "31", True),
    ):
        review.press(key, "t", count)
        line = card_line(review, label)
        assert count in line and bool(line.passage) is is_found


def test_training_events_are_asked_for_once_there_are_predictors_to_set_them_against(wizard):
    samples = [SAMPLES[0], {**SAMPLES[1], "events": None}, SAMPLES[2]]
    review = wizard(suggested={"samples": samples, "facts": FACTS, "results": TABLE})
    assert "Needed for events per predictor" in review.screen
    review.press("")
    assert "175: 240 in all, less the 65 tested" in review.screen
    study = review.press("a")
    assert study.samples[review.rows[0].model.trained_on].events == 175


def test_the_sample_whose_classes_the_row_counts_is_offered_first(wizard):
    samples = [SAMPLES[0], {"n": "70", "events": "28", "quote": "We scanned 28 patients and 42 controls."}]
    row = drafted("SVM", ".84", n=None, events=None, quote="28 patients; 42 controls: AUC .84")
    review = wizard(suggested={"samples": samples, "facts": FACTS, "results": [row]})
    review.press("n", "a")
    assert "70" in card_line(review, "n")
