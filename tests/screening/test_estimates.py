"""Intervals, p-values and what is printed twice. Every sentence and table here is invented."""

import math
import random

import pytest

from mlappraise.intake.documents.reading import read_document
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper
from mlappraise.study.suggested import Consequence

SOUND_RATIOS = [
    "1.50 (1.10–2.05)",
    "0.80 (0.64–1.00)",
    "2.00 (1.25–3.20)",
    "1.20 (0.90–1.60)",
    "3.00 (1.50–6.00)",
]


@pytest.fixture
def screen(tmp_path):
    def screen(**sections):
        parts = [f"{name.capitalize()}\n\n{text}" for name, text in sections.items()]
        (tmp_path / "paper.txt").write_text("\n\n".join(["An invented study", *parts]), encoding="utf-8")
        return screen_paper(read_paper([read_document(tmp_path / "paper.txt")]))

    return screen


def table(header, *cells):
    rows = [f"Factor {letter}\t{cell}" for letter, cell in zip("ABCDEFGHIJKL", cells, strict=False)]
    return "\n".join(["Table 1. Factors\n", f"Variable\t{header}", *rows])


def found(screening):
    return [(finding.rule, finding.severity) for finding in screening.findings if finding.severity != "note"]


OUTSIDE = "estimate-outside-interval"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Smoking mattered (OR 2.50, 95% CI 0.40 to 1.20).", [(OUTSIDE, "error")]),
        ("The AUC was 0.82 (0.85–0.90).", [(OUTSIDE, "error")]),
        ("The AUC was 0.84 (95% CI 0.85–0.90).", [(OUTSIDE, "concern")]),
        ("By the bootstrap, the AUC was 0.82 (95% CI 0.85–0.90).", [(OUTSIDE, "concern")]),
        ("The sensitivity was 0.908 (95% CI 0.885–0.908).", [(OUTSIDE, "concern")]),
        ("The median stay was 3 (IQR 5–9) days.", [(OUTSIDE, "error")]),
        ("Age mattered (HR 1.48, 95% CI 1.01–1.61).", [("ratio-off-centre", "concern")]),
        ("The AUC was 0.85 (95% CI 0.85–0.90).", []),
        ("The AUC was 85% (95% CI 0.80–0.90).", []),
        ("The sensitivity was 1.000 (95% CI 0.950–1.000).", []),
        ("The mean stay was 12 (IQR 2–9) days.", []),
        ("Pain fell, with a difference of 5 (95% CI −8 to −2).", []),
        ("It was higher (b = 0.4, SE = 0.1, 95% CI 0.2–0.6).", []),
        ("It was 0.85 versus 0.80 (95% CI 0.01–0.09).", []),
        ("The gain in AUC was 0.30, p = 0.03, 95% CI 0.2–0.4.", []),
        ("Age mattered (OR 2.00, 95% CI 1.00–3.00).", []),
        ("Shock mattered (OR 9.10, 95% CI 1.20–410.00).", []),
    ],
)
def test_an_interval_in_a_sentence(screen, sentence, expected):
    assert found(screen(results=sentence)) == expected


@pytest.mark.parametrize(
    ("header", "cell", "words"),
    [
        ("OR (95% CI)", "1.21 (1.10–1.14)", "1.21 lies outside its own interval, 1.10 to 1.14."),
        ("OR (95% CI)", "138 (1.05–1.81)", "The decimal point of 138 may be lost"),
        ("OR (95% CI)", "0.42 (0.32–53)", "The decimal point of 53 may be lost"),
        ("OR (95% CI)", "1.28 (1.18–1.52)", "is centred on 1.34 (on the log scale), not on 1.28."),
        ("Difference (95% CI)", "0.12 (−0.29, 0.05)", "A minus sign may be lost"),
        ("Median (IQR)", "2.41 (2.59–4.25)", "the median of 2.41 lies outside"),
    ],
)
def test_a_misprint_in_a_column_is_explained_and_marked(screen, header, cell, words):
    (finding,) = screen(results=table(header, *SOUND_RATIOS, cell)).findings
    assert words in finding.message
    assert finding.message.startswith(('For "Factor F', 'For the odds ratio of "Factor F"'))
    assert (finding.sources[0].quote, finding.sources[0].places[0].cell) == (cell, (6, 1))


def test_limits_in_columns_of_their_own(screen):
    rows = ["1.50\t0.16\t1.10\t2.05", "2.00\t0.24\t1.25\t3.20", "3.00\t0.35\t1.50\t6.00"]
    assert found(screen(results=table("OR\tSE\tLower\tUpper", *rows))) == []
    rows = ["1.50\t1.10\t2.05", "2.00\t1.25\t3.20", "0.30\t1.50\t6.00"]
    assert found(screen(results=table("OR\t95% CI lower\t95% CI upper", *rows))) == [(OUTSIDE, "error")]


@pytest.mark.parametrize(
    "text",
    [
        table("Mean (95% CI of change)", "5.1 (0.2–0.9)", "6.3 (0.1–0.8)", "7.0 (1.1–2.0)"),
        table("Count (men, women)", "9 (20, 31)", "40 (10, 52)", "25 (11, 30)"),
        table("Mean (IQR)", "12 (2–9)", "5 (3–8)", "6 (4–9)"),
        table("OR (95% CI)", *SOUND_RATIOS, "1.00 (0.90–1.60)"),
        table("β or OR (95% CI)", *SOUND_RATIOS, "0.50 (0.45–0.95)"),
    ],
    ids=["another quantity's", "no interval", "a skewed mean", "the reference row", "a mixed column"],
)
def test_a_column_with_another_convention_is_not_queried(screen, text):
    assert found(screen(results=text)) == []


def test_a_p_value_against_its_interval_needs_a_column_that_otherwise_agrees(screen):
    rows = [
        f"{ratio}\t{p}"
        for ratio, p in zip(SOUND_RATIOS, ("0.011", "0.050", "0.004", "0.214", "0.002"), strict=True)
    ]
    odd = "2.06 (1.57–2.71)\t0.077"
    (finding,) = screen(results=table("OR (95% CI)\tP value", *rows, odd)).findings
    assert "excludes 1, but p is printed as 0.077" in finding.message
    assert "= 5.2" in finding.working
    assert found(screen(results=table("OR (95% CI)\tP value", rows[0], odd))) == []


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        # The exact values are R's pt, pf, pchisq and pnorm.
        ("t(28) = 1.20, p = .001", "0.24"),
        ("F(2, 23) = 2.51, p = 0.025", "0.1"),
        ("F [1,9] = 9.60, p < 0.001", "0.013"),
        ("χ2(3, N = 90) = 4.10, p = .03", "0.25"),
        ("r(48) = .20, p < .01", "0.16"),
        ("z = 2.56, p = 0.07", "0.01"),
        ("t(28) = 1.20, p = .24", None),
        ("t(28) = 1.80, p = .04", None),
        ("t(27.4) = 2.10, p = .045", None),
        ("F(1, 53) = 4.72, p < .05", None),
        ("F(2, 22) = 0.47, p = 0.555", None),
        ("t(40) = 2.1, p = .13 after Bonferroni correction", None),
        ("t(99) = 9.10, p = 0.001", None),
    ],
)
def test_a_statistic_against_its_p_value(screen, text, exact):
    findings = screen(results=f"The groups were compared, {text}.").findings
    assert [f"gives p = {exact}," in finding.message for finding in findings] == [True] * bool(exact)


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("(p = -0.03)", True),
        ("(p = 042)", True),
        ("(P = 2.72)", True),
        ("(p = 1.00)", False),
        ("(p = 2.1 × 10-8)", False),
        ("(p = 3.2e-05)", False),
        ("(p = 50 components)", False),
        ("with p = 1.5", False),
    ],
)
def test_an_impossible_p_value(screen, text, is_found):
    assert found(screen(results=f"The groups differed {text}.")) == [("impossible-p", "error")] * is_found


def test_an_interval_that_the_abstract_prints_differently(screen):
    abstract = "Fewer died (HR 0.612, 95% CI 0.394–0.951)."
    (finding,) = screen(abstract=abstract.replace("0.394", "0.349"), results=abstract).findings
    assert finding.message == "The lower limit is 0.349 in the abstract, but 0.394 in the Results."
    assert finding.consequence is Consequence.HEADLINE
    assert not screen(abstract="Fewer died (HR 0.61, 95% CI 0.39–0.95).", results=abstract).findings


def test_scores_that_are_alike_in_all_but_one(screen):
    abstract = "Sensitivity was 81.2%, specificity 90.4% and PPV 75.9%."
    (finding,) = screen(abstract=abstract, results=abstract.replace("75.9", "79.5")).findings
    assert finding.message == "The PPV is 75.9% in the abstract, but 79.5% in the Results."
    assert not screen(abstract=abstract, results=abstract.replace("75.9", "75.94")).findings


def test_an_abstract_that_differs_from_the_only_row_on_its_sample(screen):
    results = "Table 2. Scores\n\nSet\tSensitivity\nTraining\t99.0%\nTest\t90.0%"
    (finding,) = screen(abstract="In the test set, sensitivity was 99.0%.", results=results).findings
    assert finding.message == "The sensitivity is 99.0% in the abstract, but 90.0% in Table 2."
    assert not screen(abstract="In the test set, sensitivity was 90%.", results=results).findings


def test_one_of_several_listed_models_differs_from_its_row(screen):
    rows = "Table 2. Scores\n\nModel\tAUC\nSVM\t0.781\nXGBoost\t0.843\nKNN\t0.702"
    text = "The AUCs of SVM, XGBoost and KNN were 0.781, 0.834 and 0.702, respectively."
    (finding,) = screen(results=f"{text}\n\n{rows}").findings
    assert finding.message == "The AUC of XGBoost is 0.834 in the Results, but 0.843 in Table 2."


def test_a_size_with_two_values(screen):
    methods = (
        "The training set (n = 1,874) came first. The training set of 1,874 patients gave an AUC of 0.8."
    )
    (finding,) = screen(methods=methods, results="The training set (n = 1,847) was younger.").findings
    assert "size of the training sample is 1847 in the Results, but 1874" in finding.message
    assert not screen(methods=methods, results="Men in the training set (n = 900) were older.").findings
    assert not screen(
        methods=methods, results="It was given to 1,774 (95%) patients in the training set."
    ).findings


@pytest.mark.parametrize(
    ("text", "working"),
    [
        (
            "We split 1,000 patients into a training set (n = 700) and a test set (n = 320).",
            "700 + 320 = 1,020",
        ),
        (
            "We had 500 patients. They formed a training set (n = 350) and a test set (n = 140).",
            "350 + 140 = 490",
        ),
        ("We studied 490 people (229 cases and 226 controls).", "229 + 226 = 455"),
        ("We split 1,000 patients into a training set (n = 700) and a test set (n = 300).", None),
        (
            "Of 1,000 patients, exclusions left a training set (n = 690) and a test set (n = 300).",
            None,
        ),
        ("We split 9,000 images into a training set (n = 700) and a test set (n = 300) by patient.", None),
    ],
)
def test_parts_against_their_whole(screen, text, working):
    findings = [finding for finding in screen(methods=text).findings if finding.severity != "note"]
    assert [finding.working for finding in findings] == [working] * bool(working)


@pytest.mark.parametrize(("start", "overlaps"), [("March 2018", True), ("July 2018", False), ("2018", False)])
def test_periods_of_a_temporal_validation(screen, start, overlaps):
    methods = (
        "We did a temporal validation. The training set ran from January 2015 to June 2018, "
        f"and the test set from {start} to December 2019."
    )
    assert found(screen(methods=methods)) == [("periods-overlap", "concern")] * overlaps


def test_one_misprint_in_two_places_is_one_finding_and_the_abstract_leads(screen):
    wrong = "Smoking mattered (OR 2.50, 95% CI 0.40 to 1.20)."
    median = table("Median (IQR)", *SOUND_RATIOS, "2.41 (2.59–4.25)")
    first, second = screen(abstract=wrong, results=f"{median}\n\n{wrong}").findings
    assert [source.where for source in first.sources] == ["Abstract", "Results"]
    assert second.sources[0].where == "Table 1"


def test_last_digit_slips_are_gathered_at_the_end(screen):
    body = "Fewer died (HR 0.612, 95% CI 0.394–0.951). Fewer fell (OR 0.455, 95% CI 0.301–0.688)."
    abstract = body.replace("0.612", "0.613").replace("0.688", "0.689")
    first, last = screen(abstract=abstract, results=f"{body} It was so (p = 042).").findings
    assert (first.rule, last.consequence, len(last.sources)) == ("impossible-p", Consequence.TRIVIAL, 4)


def test_honest_regression_tables_raise_nothing(screen):
    generator = random.Random(3)
    checked = 0
    for _ in range(60):
        digits, cut = generator.randint(1, 3), generator.random() < 0.3
        rows = []
        for _ in range(10):
            slope, error = generator.gauss(0, 0.8), generator.uniform(0.01, 0.7)
            numbers = [math.exp(slope + side * 1.96 * error) for side in (0, -1, 1)]
            value, low, high = (f"{number - cut * 0.499 * 10**-digits:.{digits}f}" for number in numbers)
            p = math.erfc(abs(slope) / error / math.sqrt(2))
            rows.append(f"{value} ({low}–{high})\t{'<0.001' if p < 0.001 else f'{p:.3f}'}")
        screening = screen(results=table("HR (95% CI)\tP", *rows))
        assert found(screening) == []
        checked += screening.checked
    assert checked > 60 * 30


def messages(screening):
    return [finding.message for finding in screening.findings if finding.severity != "note"]


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("The AUC was 0.95 (95% CI 0.88–1.02).", "reaches above 100%"),
        ("The sensitivity was 93.0% (95% CI 84.2% to 101.8%).", "reaches above 100%"),
        ("The AUC was 0.92 (95% CI 0.913–9.27).", "is printed as 9.27"),
        ("The AUC was 0.95 (95% CI 0.88–1.00).", None),
        ("The PPV was 0.9% (95% CI 0.4–1.6).", None),
        ("Dermoscopy did better (0.741; 95% CI, 0.727-0.741).", "equals a limit"),
        ("Dermoscopy did better (0.74; 95% CI, 0.76-0.83).", "lies outside"),
        ("It was found in 100.0% (95% CI 91.2–100.0).", None),
        ("It was higher (SE = 0.11, 95% CI 0.12–0.56).", None),
    ],
)
def test_limits_in_a_sentence(screen, sentence, words):
    assert [words in message for message in messages(screen(results=sentence))] == [True] * bool(words)


def test_limits_above_one_are_one_finding(screen):
    cells = "0.95 (0.89–1.01)", "0.70 (0.60–0.80)", "0.96 (0.90–1.02)"
    (finding,) = screen(results=table("Sensitivity (95% CI)", *cells)).findings
    assert [source.quote for source in finding.sources] == [cells[0], cells[2]]


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Effect (95% CI)", "OR 0.56 (0.88 to 2.61), p = 0.52"), ("Median (IQR)", "4.1e−1 [3.2e1 5.9e1]")],
)
def test_an_interval_in_a_cell_of_another_form(screen, header, cell):
    assert found(screen(results=table(header, *SOUND_RATIOS, cell))) == [(OUTSIDE, "error")]


SOUND_AUCS = ["0.700 (0.600–0.800)", "0.651 (0.540–0.762)", "0.590 (0.495–0.686)", "0.720 (0.630–0.810)"]


@pytest.mark.parametrize(
    ("header", "cell", "rule"),
    [
        ("AUC (95% CI)", "0.660 (0.560–0.790)", "estimate-off-centre"),
        ("AUC (95% CI)", "0.900 (0.780–0.960)", None),
        ("AUC (95% CI)", "0.660 (0.760–0.560)", "limits-reversed"),
        ("Difference (95% CI)", "−0.100 (−0.377 to −0.023)", "estimate-off-centre"),
        ("Difference (95% CI)", "−0.200 (−0.377 to −0.023)", None),
    ],
)
def test_an_interval_unlike_the_others_of_its_table(screen, header, cell, rule):
    assert found(screen(results=table(header, *SOUND_AUCS, cell))) == [(rule, "concern")] * bool(rule)
    assert found(screen(results=table(header, SOUND_AUCS[0], cell))) == []


def test_a_ratio_a_little_off_centre_needs_others_as_wide_that_are_centred(screen):
    sentence = "Shock mattered (HR 2.75, 95% CI 1.50–6.20)."
    others = table("HR (95% CI)", *SOUND_RATIOS)
    assert found(screen(results=f"{sentence}\n\n{others}")) == [("ratio-off-centre", "concern")]
    assert found(screen(results=sentence)) == []


def test_the_p_value_of_one_interval_differs(screen):
    rows = table("HR (95% CI)\tP", "0.612 (0.394–0.951)\t0.029")
    text = "Fewer died (HR 0.612, 95% CI 0.394–0.951; p = 0.092)."
    assert messages(screen(results=f"{text}\n\n{rows}")) == [
        'For the hazard ratio of "Factor A", the p-value is 0.092 in the Results, but 0.029 in Table 1.'
    ]


def test_a_table_speaks_against_an_abstract_and_a_text_that_agree(screen):
    text = "Fewer died (HR 0.612, 95% CI 0.394–0.951)."
    rows = table("HR (95% CI)", "0.621 (0.394–0.951)")
    (message,) = messages(screen(abstract=text, results=f"{text}\n\n{rows}"))
    assert message.endswith("is 0.612 in the abstract and the Results, but 0.621 in Table 1.")


def test_lists_of_short_numbers_that_agree_in_all_but_one(screen):
    text = "The AUC was 0.86 (0.85–0.86), sensitivity 0.81 (0.80–0.81) and F1 0.90 (0.90–0.92)."
    (message,) = messages(screen(abstract=text, results=text.replace("F1 0.90", "F1 0.92")))
    assert message == "The F1 is 0.90 in the abstract, but 0.92 in the Results."


MARKERS = "Table 3. Markers\n\nMarker\tArea\nLactate\t0.689\nUrea\t0.546\nAlbumin\t0.730\nSerum urea\t0.512"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Lactate (0.609) and albumin (0.730) led.", '"Lactate" is 0.609 in the Results, but 0.689'),
        (
            "Lactate (0.730) and albumin (0.689) led.",
            "are 0.730 and 0.689 in the Results, but 0.689 and 0.730",
        ),
        ("Lactate (0.69) and albumin (0.730) led.", None),
        ("In men, lactate (0.609) and albumin (0.702) led.", None),
        ("Then came urea (0.512) and albumin (0.730).", None),
        ("For lactate and urea it was 0.689 and 0.546, respectively.", None),
    ],
)
def test_rows_that_a_sentence_quotes_by_name(screen, sentence, expected):
    said = messages(screen(results=f"{sentence}\n\n{MARKERS}"))
    assert [expected in message for message in said] == [True] * bool(expected)


def test_two_groups_that_a_sentence_quotes_from_a_table(screen):
    rows = "Table 1. Signs\n\nSign\tDied\tLived\nPulse\t118 (20)\t104 (18)\nBreaths\t27 (5)\t24 (4)\n"
    rows += "Pressure, mmHg\t110 (30)\t135 (28)"
    text = "They differed in pulse (118 vs 104), breaths (27 vs 24) and pressure (110 vs 104)."
    assert messages(screen(results=f"{text}\n\n{rows}")) == [
        'The value for "Pressure, mmHg" is 104 in the Results, but 135 in Table 1.'
    ]


@pytest.mark.parametrize(
    ("value", "is_slip"), [("61.5", True), ("61.07", True), ("61.7", False), ("48.2", False)]
)
def test_a_score_in_the_discussion_that_is_a_slip_away(screen, value, is_slip):
    results = "The sensitivity was 83.4% and specificity was 61.7%."
    said = messages(
        screen(results=results, discussion=f"We reached 83.4% sensitivity and {value}% specificity.")
    )
    assert said == [f"The specificity is {value}% in the Discussion, but 61.7% in the Results."] * is_slip


def test_a_long_p_value_with_a_digit_too_many(screen):
    rows = table("P value", "0.041372", "0.520114")
    assert messages(screen(results=f"Age mattered (P = 0.0041372).\n\n{rows}")) == [
        "The p-value is 0.0041372 in the Results, but 0.041372 in Table 1."
    ]
    assert not messages(screen(results=f"Age mattered (P = 0.04137).\n\n{rows}"))


def regression_rows(generator, count):
    for _ in range(count):
        slope, error = generator.gauss(0, 0.8), generator.uniform(0.05, 0.7)
        p = math.erfc(abs(slope) / error / math.sqrt(2))
        yield "\t".join(
            f"{number:.3f}" for number in (slope, error, (slope / error) ** 2, p, math.exp(slope))
        )


REGRESSION = "B\tSE\tWald\tP\tExp(B)"


@pytest.mark.parametrize(
    ("row", "working"),
    [
        ("0.800\t0.400\t4.000\t0.046\t2.226", None),
        ("0.800\t0.400\t4.000\t0.046\t2.622", "exp(0.800) = 2.226"),
        ("-0.800\t0.400\t4.000\t0.046\t2.226", "exp(-0.800) = 0.449"),
        ("0.800\t0.040\t4.000\t0.046\t2.226", "(0.800 ÷ 0.040)² = 400.00"),
        ("0.800\t0.400\t4.000\t0.460\t2.226", "z = 0.800 ÷ 0.400 = 2.00, so p ≈ 0.046"),
    ],
)
def test_a_row_of_a_regression_table(screen, row, working):
    others = list(regression_rows(random.Random(1), 5))
    findings = screen(results=table(REGRESSION, *others, row)).findings
    assert [finding.working for finding in findings] == [working] * bool(working)
    assert found(screen(results=table(REGRESSION, others[0], row))) == []


def test_honest_coefficients_raise_nothing(screen):
    generator = random.Random(5)
    for _ in range(30):
        screening = screen(results=table(REGRESSION, *regression_rows(generator, 10)))
        assert found(screening) == []
        assert screening.checked >= 25


def test_round_numbers_that_agree_by_chance(screen):
    text = "Pain was alike (median 0, range 0–2, P = .82)."
    assert found(screen(abstract=text.replace(".82", ".02"), results=text)) == []
    assert found(screen(results=table("Median time (95% CI)", "1.50 (1.50–2.00)"))) == []


def test_lists_of_short_numbers_that_merely_overlap(screen):
    abstract = "AUCs were 0.94 (0.92–0.97), 0.93 (0.90–0.96), 0.95 (0.93–0.98), "
    abstract += "0.96 (0.92–0.99) and 0.97 (0.93–1.00)."
    results = "Other AUCs were 0.94 (0.92–0.97), 0.93 (0.88–0.98) and 0.97 (0.94–1.00)."
    assert found(screen(abstract=abstract, results=results)) == []


@pytest.mark.parametrize("lead", ["(p<0.001; ", "(P = 0.03, ", "(p-value = .004; "])
def test_a_p_value_before_an_interval_is_not_its_estimate(screen, lead):
    def results(odds):
        return f"The odds ratio was {odds} {lead}95% CI: 1.107, 2.053).\n\n" + table(
            "OR (95% CI)", "1.508 (1.107–2.053)", *SOUND_RATIOS[1:]
        )

    assert not found(screen(results=results("1.508")))
    (finding,) = screen(results=results("1.580")).findings
    assert (
        finding.message
        == 'For the odds ratio of "Factor A", the estimate is 1.580 in the Results, but 1.508 in Table 1.'
    )


@pytest.mark.parametrize("label", ["MAE percent improvement", "RMSE reduction (%)", "MAE (% change)"])
def test_a_change_in_an_error_may_be_negative(screen, label):
    def results(label):
        return f"Table 1. Performance\n\nMetric\tForest\tLasso\nR2\t0.22\t0.03\n{label}\t21.1\t-49.1"

    assert not found(screen(results=results(label)))
    assert found(screen(results=results("MAE (days)"))) == [("out-of-range", "error")]


def test_an_interval_may_be_called_ic(screen):
    assert found(screen(results="The AUC was 0.72 (95%IC: 0.85–0.90).")) == [(OUTSIDE, "error")]


@pytest.mark.parametrize(("others", "alarms"), [("8 (5,12)", 1), ("18 (5,2)", 0)])
def test_a_comma_parts_limits_if_it_does_so_in_the_rest_of_the_row(screen, others, alarms):
    rows = ["Variable\tA\tB\tC\tD", "Age\t61\t62\t63\t64", "Stay, median (IQR)\t3 (5,9)" + f"\t{others}" * 3]
    assert len(found(screen(results="\n".join(["Table 1. Stay\n", *rows])))) == alarms
