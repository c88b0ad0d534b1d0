"""Counts against percentages, and groups against totals. The tables are invented, and worked by hand."""

import random

import pytest

from mlappraise.intake.documents.document import Document, Paragraph, Section, Table
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper
from mlappraise.intake.statements.count_tables import count_tables_in
from mlappraise.intake.statements.fractions import fractions_in
from mlappraise.intake.statements.shares import shares_in
from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.runner import screen_statements
from mlappraise.study.suggested import Consequence

BASELINE = """\
Variable | Total (n = 200) | Survivors (n = 120) | Deaths (n = 80)
Age, mean ± SD | 63.6 ± 11.0 | 61.2 ± 10.1 | 67.1 ± 11.9
BMI, mean ± SD | 26.7 ± 4.0 | 27.1 ± 4.2 | 26.2 ± 3.8
Pulse, mean ± SD | 88.3 ± 15.2 | 84.5 ± 14.1 | 94.1 ± 16.3
Sex, n (%) | | |
Male | 112 (56.0) | 61 (50.8) | 51 (63.8)
Female | 88 (44.0) | 59 (49.2) | 29 (36.3)
Site, n (%) | | |
Lung | 107 (53.5) | 70 (58.3) | 37 (46.3)
Gut | 60 (30.0) | 31 (25.8) | 29 (36.3)
Skin | 33 (16.5) | 19 (15.8) | 14 (17.5)
History, n (%) | | |
Diabetes | 45 (22.5) | 22 (18.3) | 23 (28.8)
Stroke | 17 (8.5) | 8 (6.7) | 9 (11.3)
Asthma | 24 (12.0) | 13 (10.8) | 11 (13.8)
Cancer | 37 (18.5) | 16 (13.3) | 21 (26.3)
Gout | 11 (5.5) | 4 (3.3) | 7 (8.8)
Anaemia | 79 (39.5) | 46 (38.3) | 33 (41.3)"""


def document(table="", *, results="", abstract="", notes=""):
    rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines()]
    texts = (abstract, Section.ABSTRACT), (results, Section.RESULTS)
    paragraphs = [Paragraph(text, 1, section) for text, section in texts if text]
    return Document(paragraphs, [Table("Table 1. Patients", rows, 2, 1, notes)] if rows else [])


def screened(*arguments, **parts):
    paper = read_paper([document(*arguments, **parts)])
    return screen_statements([*count_tables_in(paper), *fractions_in(paper), *shares_in(paper)])


def findings(*arguments, **parts):
    return screened(*arguments, **parts).findings


def edited(*changes, table=BASELINE):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in table
        table = table.replace(old, new, 1)
    return table


def without_total(table):
    return "\n".join(
        "|".join(cells[:1] + cells[2:]) for line in table.splitlines() if (cells := line.split("|"))
    )


def quotes(finding):
    return [source.quote for source in finding.sources]


def test_a_sound_table_holds_in_every_way():
    screening = screen_paper(read_paper([document(BASELINE)]))
    assert not screening.findings
    rules = "percentage-mismatch", "column-size-mismatch", "total-mismatch", "total-mean-mismatch"
    assert [len(screening.held[rule]) for rule in rules] == [33, 3, 11, 3]


@pytest.mark.parametrize(
    ("right", "wrong", "severity", "words"),
    [
        (
            "61 (50.8)",
            "61 (58.0)",
            Severity.ERROR,
            "61 of 120 is 50.8%, but 58.0% is printed (Male, Survivors)",
        ),
        ("61 (50.8)", "61 (58.0)", Severity.ERROR, "Two digits"),
        ("17 (8.5)", "17 (85.0)", Severity.CONCERN, "decimal point"),
        ("22 (18.3)", "22 (81.7)", Severity.CONCERN, "percentage of the others"),
        ("22 (18.3)", "18.3 (22)", Severity.CONCERN, "count and the percentage seem to have changed places"),
        ("46 (38.3)", "46 (35.3)", Severity.CONCERN, "46 of 120 is 38.3%"),
        # 46 of 110, but the total shows that nobody is missing.
        ("46 (38.3)", "46 (41.8)", Severity.CONCERN, "46 of 120 is 38.3%"),
    ],
)
def test_one_wrong_cell(right, wrong, severity, words):
    (finding,) = findings(edited(right, wrong))
    assert (quotes(finding), finding.severity) == ([wrong], severity)
    assert words in finding.message


@pytest.mark.parametrize(
    "changes",
    [
        {".": ","},
        {".": "·"},
        {" (": "(", " = ": "="},
        {" (": "\u00a0(", " = ": "\u2009=\u2009"},
        {"(": "[", ")": "]"},
        {"(": "（", ")": "）"},
        {"(n = ": "N = ", "0) | S": "0 | S", "0) | D": "0 | D", "80)": "80"},
    ],
)
def test_typography_changes_nothing(changes):
    table = edited("46 (38.3)", "46 (35.3)", "n = 80", "n = 78")
    for old, new in changes.items():
        table = table.replace(old, new)
    assert [finding.rule for finding in findings(table)] == ["column-size-mismatch", "percentage-mismatch"]


def test_a_last_digit_is_trivial_and_truncation_is_nothing():
    (finding,) = findings(edited("70 (58.3)", "70 (58.1)", "8 (6.7)", "8 (6.6)"))
    assert (quotes(finding), finding.consequence) == (["70 (58.1)"], Consequence.TRIVIAL)


def test_swapped_columns_are_one_finding():
    table = edited(
        *("70 (58.3) | 37 (46.3)", "37 (46.3) | 70 (58.3)"),
        *("31 (25.8) | 29 (36.3)", "29 (36.3) | 31 (25.8)"),
        *("19 (15.8) | 14 (17.5)", "14 (17.5) | 19 (15.8)"),
    )
    (finding,) = findings(table)
    assert len(finding.sources) == 6
    assert "changed places" in finding.message
    assert finding.working == "37 ÷ 80 = 46.3%, as printed, but 37 ÷ 120 = 30.8%"


def test_swapped_header_sizes():
    (finding,) = findings(edited("(n = 120) | Deaths (n = 80)", "(n = 80) | Deaths (n = 120)"))
    assert quotes(finding)[:2] == ["Survivors (n = 80)", "Deaths (n = 120)"]
    assert "changed places" in finding.message


def test_a_block_of_the_other_groups_size():
    (finding,) = findings(
        edited("37 (46.3)", "37 (30.8)", "29 (36.3)\nSkin", "29 (24.2)\nSkin", "14 (17.5)", "14 (11.7)")
    )
    assert quotes(finding) == ["37 (30.8)", "29 (24.2)", "14 (11.7)"]
    assert 'seem to be of 120, the size of "Survivors"' in finding.message


@pytest.mark.parametrize("table", [BASELINE, without_total(BASELINE)])
def test_a_header_that_its_column_contradicts(table):
    (finding,) = findings(edited("n = 80", "n = 78", table=table))
    assert finding.message == '"Deaths" is headed 78, but 11 of its percentages are of 80.'
    assert finding.sources[0].places[0][1:3] == (12, 14)


def test_a_smaller_denominator_may_be_missing_values():
    assert not findings(edited("n = 80", "n = 83", table=without_total(BASELINE)))


@pytest.mark.parametrize(
    "rows",
    [
        "Row percentages, n (%) | 50 (100) | 20 (40.0) | 30 (60.0)",
        "Of everyone, n (%) | 50 (25.0) | 20 (10.0) | 30 (15.0)",
        "Grade | | |\nLow | 30 (42.9) | 10 (25.0) | 20 (66.7)\nHigh | 40 (57.1) | 30 (75.0) | 10 (33.3)",
        "Transfused, n (%) | 30 (38.0) | 20 (43.5) | 10 (30.3)",
        "Smoker, n (%) | 50 (26.3) | 20 (18.2) | 30 (37.5)",
        "Lactate raised (n = 60), n (%) | 30 (50.0) | 10 (25.0) | 20 (100)",
        "Pregnant, n (%) | 5 (25.0) | 2 (16.7) | 3 (37.5)",
        "Score | 61 (12) | 60 (11) | 62 (13)",
        "Stay | 61.0 (12.5) | 61 (12.5) | 61.1 (12.1)",
        "Sex, M/F | 112/88 (56) | 61/59 (51) | 51/29 (64)",
        "Fever, % (n) | 25 (50) | 25 (30) | 25 (20)",
        "Visits, median | 4 | 3 | 5",
    ],
)
def test_conventions(rows):
    assert not findings(f"{BASELINE}\n{rows}")


def test_weighted_percentages_are_not_checked():
    assert not findings(edited("61 (50.8)", "61 (58.0)"), notes="Percentages are weighted.")


def test_no_is_a_category_and_no_size():
    table = edited("Male", "Yes", "Female | 88 (44.0) | 59 (49.2)", "No | 88 (44.0) | 59 (45.2)")
    assert [quotes(finding) for finding in findings(table)] == [["59 (45.2)"]]


COUNTS = [("Fever", 61, 50.8), ("Cough", 22, 18.3), ("Rash", 8, 6.7), ("Pain", 13, 10.8), ("Fall", 46, 23.3)]


@pytest.mark.parametrize(
    ("header", "row", "quote"),
    [
        ("Sign | Patients (N=120)", "{0} | {1} ({2}%)", "46 (23.3%)"),
        ("Sign | Patients\nNo. of patients | 120", "{0} | {1} ({2}%)", "46 (23.3%)"),
        ("Sign | Patients (120)", "{0} | {2}% ({1})", "23.3% (46)"),
        ("Sign, % (n) | Patients (N=120)", "{0}, % (n) | {2} ({1})", "23.3 (46)"),
        ("Sign | n | %", "{0} | {1} | {2}", "46 23.3"),
        ("Sign | Patients, n (%)", "{0} | {1} ({2})", "46 (23.3)"),
    ],
)
def test_layouts(header, row, quote):
    (finding,) = findings("\n".join([header, *(row.format(*cells) for cells in COUNTS)]))
    assert quotes(finding) == [quote]
    assert finding.working == "46 ÷ 120 = 38.3%"


def test_a_column_that_mostly_misfits_is_a_doubt():
    rows = [f"Sign {number} | {10 + number} ({number + 1}.1%)" for number in range(6)]
    screening = screened("\n".join(["Sign | Patients (n = 120)", *rows]))
    assert not screening.findings
    assert screening.unread == ['Table 1: the denominators of "Patients" could not be worked out.']


def test_groups_that_do_not_add_up():
    (finding,) = findings(edited("45 (22.5)", "47 (23.5)"))
    assert (finding.rule, finding.working) == ("total-mismatch", "22 + 23 = 45")
    assert quotes(finding) == ["47 (23.5)", "22 (18.3)", "23 (28.8)"]


def test_a_total_of_events_is_no_size():
    rows = ["Event | One | Other | All", "Total number (%) | 4 (8.3) | 5 (11.1) | 9 (9.7)"]
    rows += [f"Event {n} | 1 (2.08) | 2 (4.44) | 3 (3.23)" for n in range(4)]
    assert not findings("\n".join(rows))


def test_a_wrong_count_is_said_once():
    (finding,) = findings(edited("61 (50.8)", "67 (50.8)"))
    assert quotes(finding) == ["67 (50.8)"]


def test_sizes_that_do_not_add_up():
    rows = [
        "Sign | All (n = 201) | Men (n = 120) | Women (n = 80)",
        *(f"{n} | {3 * n} | {2 * n} | {n}" for n in range(5, 10)),
    ]
    (finding,) = findings("\n".join(rows))
    assert finding.working == "120 + 80 = 200"


def test_groups_that_overlap_are_left_alone():
    rows = ["Sign | All (n = 100) | Fever (n = 70) | Cough (n = 50)"]
    rows += [
        f"Sign {n} | {10 * n} ({10 * n}%) | {7 * n} ({10 * n}%) | {5 * n} ({10 * n}%)" for n in range(1, 8)
    ]
    assert not findings("\n".join(rows))


@pytest.mark.parametrize(("mean", "is_found"), [("68.6", True), ("61.5", True), ("64.2", False)])
def test_a_total_mean(mean, is_found):
    found = findings(edited("63.6", mean))
    assert [finding.working for finding in found] == ["(61.2 × 120 + 67.1 × 80) ÷ 200 = 63.6"] * is_found


def test_a_total_median_need_only_lie_between_the_groups():
    assert not findings(edited("Age, mean ± SD | 63.6", "Age, median ± MAD | 61.5"))


@pytest.mark.parametrize("seed", range(40))
def test_honest_tables_raise_nothing(seed):
    """Any sizes, rounding and missing values."""
    chance = random.Random(seed)
    sizes, decimals = [chance.randint(12, 900) for _ in range(2)], chance.randint(0, 2)
    lines = [f"Sign | Total (n = {sum(sizes)}) | One (n = {sizes[0]}) | Other (n = {sizes[1]})"]
    for number in range(25):
        known = [size - chance.choice([0, 0, 0, chance.randint(0, size // 4)]) for size in sizes]
        counts = [chance.randint(0, size) for size in known]
        pairs = zip([sum(counts), *counts], [sum(known), *known], strict=True)
        lines.append(
            " | ".join([f"Sign {number}", *(f"{n} ({100 * n / of:.{decimals}f}%)" for n, of in pairs)])
        )
    assert not findings("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("It was right in 31/33 (84%).", "31/33 is 93.9%, but 84% is printed."),
        ("It found 212 (15.9%) out of 700 notes.", "212/700 is 30.3%, but 15.9% is printed."),
        ("It found 45 of 1,200 patients (5%).", "45/1200 is 3.8%, but 5% is printed."),
        ("It was seen in 3.6% (10 of 224).", "10/224 is 4.5%, but 3.6% is printed."),
        ("It failed in 4 [7%] of 254 scans.", "4/254 is 1.6%, but 7% is printed."),
        ("It held in 60 of 40 models (67%).", "The two counts seem to have changed places."),
        ("It missed 83 of 191 cases of new delirium (33.5%).", "83/191 is 43.5%, but 33.5% is printed."),
        ("It held in 60 out of 40 of these models (67%).", "The two counts seem to have changed places."),
        ("It failed in 10/52 (18.2%) and 10/55 (19.2%).", "The percentages seem to have changed places."),
        ("There were 69/173 (40.6%) and 41/173 (24.1%).", "They all fit a denominator of 170."),
        ("Among 5427 sessions, 719 (12.52%) had a seizure.", "719/5427 is 13.25%, but 12.52% is printed."),
        ("We enrolled 480 adults (290 men, 49.9%).", "290/480 is 60.4%, but 49.9% is printed."),
        (
            "We included 240 patients. In all, 150 (62.5%) were men, 50 (20.8%) smoked and 80 (23.3%) died.",
            "80/240 is 33.3%, but 23.3% is printed.",
        ),
    ],
)
def test_misprints_in_the_text(text, message):
    (finding,) = findings(results=text)
    assert finding.message.endswith(message)


@pytest.mark.parametrize(
    "text",
    [
        "It found 2/3 (66%), 1/3 (34%) and 421/540 (77.96%).",
        "Men and women were 30/70 (30%).",
        "It fell by 70% (30/100).",
        "Almost 1/4 (22.0%) had fever.",
        "The Kaplan–Meier rate was 10 of 100 (11.4%).",
        "The rate was below 5% (3 of 80).",
        "We saw 3/4 grade leukopenia (18% vs 16%).",
        "We saw grade 3/4 (18%) events.",
        "Slides were fixed in 1/3 carbowax (20% glycol).",
        "Participation was 19.5% (1089/5913 invited minus 317 returned).",
        "Of 200 patients, 80 had surgery and 20 (25%) relapsed.",
        "Of 200 patients, 30 (37.5%) were early and 50 (62.5%) late.",
        "Among 231 infants, 172 (75.1%) were breastfed.",
        "Of 200 patients, 30 (20%) had a raised value where it was available.",
    ],
)
def test_innocent_text(text):
    assert not findings(results=text)


def test_a_repeated_misprint_is_one_finding():
    (finding,) = findings(abstract="It found 31/33 (84%).", results="It found 31 of 33 cases (84%).")
    assert quotes(finding) == ["It found 31/33 (84%)", "It found 31 of 33 cases (84%)"]
    assert finding.consequence is Consequence.HEADLINE


def test_a_fraction_in_a_cell_needs_neighbours_that_fit():
    (finding,) = findings("Test | Right\nA | 31/33 (94)\nB | 10/15 (77)\nC | 12/16 (75)")
    assert quotes(finding) == ["10/15 (77)"]
    assert not findings("Eye | Before/after\nA | 12/18 (5.2)\nB | 10/15 (7.7)")


def test_three_cells_in_each_others_columns_are_one_finding():
    [finding] = findings(edited("45 (22.5) | 22 (18.3) | 23 (28.8)", "22 (18.3) | 23 (28.8) | 45 (22.5)"))
    assert '22 (18.3) fits "Survivors"' in finding.message
    assert len(finding.sources) == 3


def test_counts_that_add_up_prove_two_wrong_percentages_in_one_row():
    table = edited("History, n (%)", "History", "22 (18.3) | 23 (28.8)", "22 (0.40) | 23 (0.42)")
    [finding] = findings(table)
    assert [source.quote for source in finding.sources] == ["22 (0.40)", "23 (0.42)"]


def test_a_column_of_wrong_percentages_beside_its_total_is_one_finding():
    [finding] = findings(
        """\
        Variable | Deaths (n = 80) | Survivors (n = 120) | Total (n = 200)
        Male | 51 (60.0) | 61 (50.8) | 112 (56.0)
        Diabetes | 23 (25.1) | 22 (18.3) | 45 (22.5)
        Stroke | 9 (9.4) | 8 (6.7) | 17 (8.5)
        Gout | 7 (8.8) | 4 (3.3) | 11 (5.5)"""
    )
    assert finding.message.startswith('3 percentages of "Deaths" do not follow')


def test_a_wrong_count_is_not_also_reported_as_a_wrong_total():
    [finding] = findings(edited("22 (18.3)", "42 (18.3)", "16 (13.3)", "36 (13.3)"))
    assert finding.rule == "percentage-mismatch"


def test_a_cut_digit_is_a_slip_only_among_rounded_ones():
    rows = [f"Sign {n}, n (%) | {n} ({100 * n / 70:.1f})" for n in range(1, 20)]
    [finding] = findings("\n".join(["Variable | All (n = 70)", *rows]).replace("2 (2.9)", "2 (2.8)"))
    assert (finding.consequence, finding.sources[0].quote) == (Consequence.TRIVIAL, "2 (2.8)")
    rows = [f"Sign {n}, n (%) | {n} ({1000 * n // 70 / 10})" for n in range(1, 20)]
    assert not findings("\n".join(["Variable | All (n = 70)", *rows]))


@pytest.mark.parametrize(("share", "count"), [("0.011", 0), ("0.110", 1)])
def test_proportions_are_checked_as_percentages_are(share, count):
    rows = [f"Sign {n} | {n} ({n / 900:.2f}) | {n} ({n / 700:.2f})" for n in (100, 230, 370, 410, 520)]
    header, last = "Variable | Cases (n = 900) | Controls (n = 700)", f"Rash | 10 ({share}) | 10 (0.014)"
    assert len(findings("\n".join([header, *rows, last]))) == count


def test_a_first_row_may_give_the_size_and_a_heading_may_carry_a_count():
    table = """\
        Variable | Value | Missing, n (%)
        Admissions, n | 900 |
        Female, n (%) | 412 (45.8) | 0 (0)
        Stroke, n (%) | 77 (8.6) | 0 (0)
        Gout, n (%) | 31 (3.4) | 0 (0)
        Asthma, n (%) | 101 (11.2) | 0 (0)
        Ward, n (%) | | 20 (2.2)
        Medical | 610 (61.8) |"""
    [finding] = findings(table, notes="Pulse is given after imputation of missing data.")
    assert finding.message.startswith("610 of 900 is 67.8%")


def test_a_share_of_its_parent_row_is_not_blamed_for_the_cell_beside_it():
    rows = """
Smoker | 100 (50.0) | 60 (50.0) | 40 (50.0)
Daily | 75 (75.0) | 45 (75.0) | 30 (75.0)
Pipe | 93 (46.5) | 57 (95.0) | 36 (45.0)"""
    assert not findings(BASELINE + rows)
    assert findings(BASELINE + rows.replace("95.0", "85.0"))


def test_a_total_without_a_name_is_called_the_total():
    table = BASELINE.replace("Total (n", "(n").replace("45 (22.5)", "54 (27.0)")
    (finding,) = findings(table)
    assert (
        finding.message
        == "The groups do not add up to their total: 22 + 23 = 45, but 54 is printed (Diabetes)."
    )


def test_two_equal_slips_have_one_working_and_prove_no_denominator():
    table = BASELINE.replace("22 (18.3)", "22 (19.1)") + "\nAngina | 45 (22.5) | 22 (19.1) | 23 (28.8)"
    (finding,) = findings(table)
    assert finding.working == "22 ÷ 120 = 18.3%"
    assert "denominator" not in finding.message


def test_proportions_with_a_percent_sign_are_one_finding():
    changes = "17 (8.5) | 8 (6.7) | 9 (11.3)", "17 (0.09%) | 8 (0.07%) | 9 (0.11%)"
    changes += "11 (5.5) | 4 (3.3) | 7 (8.8)", "11 (0.06%) | 4 (0.03%) | 7 (0.09%)"
    [finding] = findings(edited(*changes))
    assert finding.message.startswith("6 percentages are a hundred times too small")


def test_a_row_of_100_percent_gives_the_size_of_other_units():
    table = """\
Variable | Training | Test
Patients | 190 | 70
Segments, n (%) | 50,000 (100) | 20,000 (100)
Wake | 20,011 (40.02) | 8,003 (40.02)
Light | 12,507 (25.01) | 5,021 (25.11)
Deep | 8,352 (1.67) | 3,006 (15.03)
REM | 6,108 (12.22) | 2,954 (14.77)
Other | 3,022 (6.04) | 1,016 (5.08)"""
    table = table.replace("Segments", "Female, n (%) | 91 (47.89) | 33 (47.14)\nSegments")
    assert [quotes(finding) for finding in findings(table)] == [["8,352 (1.67)"]]
    assert not findings(table.replace("1.67", "16.70"))


def test_a_zero_beside_it_does_not_excuse_a_percentage_of_everyone():
    changes = "70 (58.3) | 37 (46.3)", "70 (58.3) | 66 (82.5)", "31 (25.8) | 29 (36.3)", "31 (15.5) | 0 (0.0)"
    assert [quotes(finding) for finding in findings(without_total(edited(*changes)))] == [["31 (15.5)"]]


def test_a_plus_stands_for_plus_or_minus_beside_a_mean():
    [finding] = findings(edited("63.6 ±", "68.6 ±").replace("±", "+"))
    assert finding.rule == "total-mean-mismatch"


@pytest.mark.parametrize(
    ("text", "is_queried"),
    [
        ("It reached 65% sensitivity (140 of 200 lesions).", True),
        ("It reached 70% sensitivity (140 of 200 lesions).", False),
        ("It reached 15% higher sensitivity (140 of 200 lesions).", False),
    ],
)
def test_a_metrics_name_may_stand_between_percentage_and_fraction(text, is_queried):
    assert bool(findings(results=text)) is is_queried
