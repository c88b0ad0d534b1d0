import io
import math
import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from mlappraise.appraisal.appraise import appraise
from mlappraise.base.errors import InputError
from mlappraise.checklist.ratings import RISKS
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.rendering.figures.forest import (
    Forest,
    ForestAxis,
    ForestGroup,
    ForestRow,
    ForestSummary,
    PlottedEstimate,
)
from mlappraise.rendering.figures.layout import Layout, pages_of
from mlappraise.rendering.figures.saving import chart_file
from mlappraise.rendering.overview.charts import charts_named, overview_charts
from mlappraise.rendering.svg.text import text_width
from mlappraise.study.reading import build_study
from mlappraise.synthesis.batch.review import SystematicReview, entry_of
from mlappraise.synthesis.batch.risk_of_bias import risk_of_bias
from support import EXAMPLES, in_one_piece, needs_pango

WIDTHS = "75mm", "single", "one-and-a-half", "double"


def forest_of(sizes, panels=1, seed=0, **more):
    chance, groups = random.Random(seed), []
    for number, size in enumerate(sizes):
        rows = [
            ForestRow(
                f"G{number}S{at} " + chance.choice(["", "2020a", "2019 (a cohort from far away)"]),
                [PlottedEstimate(value := chance.uniform(0.6, 0.9), value - 0.05, value + 0.05)] * panels,
                chance.uniform(1, 9) if panels == 1 else None,
                n=chance.choice([None, 90, 145_592]),
                events=chance.choice([None, 4293]),
                lights=chance.choices(RISKS, k=len(more.get("domains", ()))),
            )
            for at in range(size)
        ]
        pooled = ForestSummary(f"Pool{number}", [PlottedEstimate(0.75, 0.7, 0.8)] * panels, (0.6, 0.9))
        groups.append(ForestGroup(f"Group {number}", rows, [pooled], ["τ² = 0.03, I² = 71%"]))
    return Forest("Alt", ["Sensitivity", "Specificity"][:panels], groups, f"{sum(sizes)} studies", **more)


def one_group(*rows, **more):
    return Forest("Alt", ["Measure"], [ForestGroup(rows=rows)], "some studies", **more)


def texts(figure):
    return [text.text for text in ElementTree.fromstring(str(figure)).findall("{*}text")]


def assert_legible(figure):
    """No level text leaves the figure or touches other text."""
    boxes = []
    for text in ElementTree.fromstring(str(figure)).findall("{*}text"):
        if text.text and not text.get("transform"):
            size = float(text.get("font-size", 12))
            # The estimate errs on the wide side.
            width = 0.94 * text_width(text.text, size, bool(text.get("font-weight")))
            left = float(text.get("x")) - width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
            boxes.append(
                (left, float(text.get("y")) - 0.7 * size, left + width, float(text.get("y")), text.text)
            )
    assert [
        box for box in boxes if min(box[:2]) < -3 or box[2] > figure.width + 3 or box[3] > figure.height
    ] == []
    for a, b in combinations(boxes, 2):
        assert not (a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]), (a, b)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("panels", [1, 2])
@pytest.mark.parametrize("domains", [(), "PQRST"])
def test_a_forest_fits_any_width_and_breaks_across_pages(width, panels, domains):
    layout = Layout.chosen(width, title="A title")
    pages = forest_of([3, 50, 9], panels, domains=domains).pages(layout)
    shown = [text.split()[0] for page in pages for text in texts(page) if re.match(r"G\dS|Pool", text)]
    assert shown == [
        name
        for g, size in enumerate([3, 50, 9])
        for name in (*(f"G{g}S{at}" for at in range(size)), f"Pool{g}")
    ]
    assert "Group 1 (continued)" in texts(pages[1])
    for page in pages:
        assert page.height <= layout.page_height
        assert "The rows are 62 studies" in " ".join(texts(page))
        assert_legible(page)


@pytest.mark.parametrize("seed", range(12))
def test_no_page_ends_with_a_heading_or_starts_with_a_diamond(seed):
    sizes = random.Random(seed).choices(range(1, 25), k=6)
    for page in forest_of(sizes, seed=seed).pages():
        kinds = "".join(
            found[0][0].replace("G", "H" if "Group" in text else "R")
            for text in texts(page)
            if (found := re.match(r"Group|G\dS|Pool", text))
        )
        assert re.fullmatch("(HR+P?)+", kinds)


def test_printed_digits_and_counts_are_shown_as_they_are():
    printed = ForestRow("A", [PlottedEstimate(0.8, 0.751, 0.85, (1, 3, 2))], n=1200, events=96)
    derived = ForestRow("B", [PlottedEstimate(0.7, 0.6123, 0.7789, (1,))], marks="†", n=50)
    assert {"0.8 (0.751–0.85)", "96/1,200", "B†", "0.7 (0.61–0.78)", "–/50"} <= set(
        texts(in_one_piece(one_group(printed, derived)))
    )


def test_a_log_axis_is_even_in_ratios_and_a_linear_one_takes_negatives():
    rows = [
        ForestRow(name, [PlottedEstimate(value, value / 2, value * 2)])
        for name, value in zip("ABC", (0.5, 1, 2), strict=True)
    ]
    svg = ElementTree.fromstring(str(in_one_piece(one_group(*rows, axis=ForestAxis(0, math.inf, True, 1)))))
    half, one, two = (float(square.get("x")) + 3 for square in svg.findall("{*}rect"))
    assert one - half == pytest.approx(two - one, abs=0.05)
    assert any(
        path.get("d").startswith(f"M{one:.1f} ") and "V" in path.get("d") for path in svg.findall("{*}path")
    )
    slope = one_group(ForestRow("A", [PlottedEstimate(0.2, -0.4, 1.8)]), axis=ForestAxis(-math.inf, math.inf))
    assert "0.20 (−0.40 to 1.80)" in texts(in_one_piece(slope))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("given", "cÁb"),
        ("name", "Ábc"),
        ("year", "bcÁ"),
        ("estimate", "cbÁ"),
        ("size", "Ácb"),
        ("risk", "bÁc"),
    ],
)
def test_orders(order, expected):
    low, high, unclear = RISKS
    rows = [
        ForestRow(name, [PlottedEstimate(value, 0.5, 1)], n=n, year=year, lights=[rating])
        for name, value, n, year, rating in (
            ("c", 0.6, 50, "2021", high),
            ("Á", 0.9, 80, None, unclear),
            ("b", 0.7, None, "2019a", low),
        )
    ]
    figure = in_one_piece(one_group(*rows, domains=["Overall"]), Layout.chosen(order=order))
    assert "".join(text for text in texts(figure) if text in "Ábc") == expected


def test_the_year_in_a_name_serves_to_order_by():
    names = ["Abe (n=1990)", "Bell 2021", "Li 2019b"]
    forest = one_group(*(ForestRow(name, [PlottedEstimate(0.7, 0.6, 0.8)]) for name in names))
    assert [
        text for text in texts(in_one_piece(forest, Layout.chosen(order="year"))) if text in names
    ] == names[::-1]


@needs_pango
@pytest.mark.parametrize(("width", "millimetres"), [("single", 90), ("17 cm", 170)])
def test_each_format_has_the_width_asked_for_and_legible_type(width, millimetres):
    chart, layout = forest_of([60]).chart(), Layout.chosen(width, title="Müller & <Co>")
    svg = ElementTree.fromstring(chart_file(chart, layout, ".svg"))
    points_per_unit = millimetres / 25.4 * 72 / float(svg.get("viewBox").split()[2])
    assert svg.get("width") == f"{millimetres}mm"
    assert min(float(text.get("font-size", 12)) for text in svg.findall("{*}text")) * points_per_unit > 6.2
    picture = Image.open(io.BytesIO(chart_file(chart, layout, ".png")))
    assert (picture.width, round(picture.info["dpi"][0])) == (round(millimetres / 25.4 * 300), 300)
    pdf = pypdfium2.PdfDocument(chart_file(chart, layout, ".pdf"))
    words = [page.get_textpage().get_text_range() for page in pdf]
    assert len(pdf) > 1
    assert all(page.get_width() == pytest.approx(millimetres / 25.4 * 72, abs=0.1) for page in pdf)
    assert all("Müller & <Co>" in page for page in words)
    assert len(re.findall(r"G0S\d+", "".join(words))) == 60


@pytest.mark.parametrize(
    "choice", [{"width": "3"}, {"width": "wide"}, {"width": "nan"}, {"order": "auc"}, {"title": "x" * 999}]
)
def test_a_choice_that_cannot_be_met_is_refused(choice):
    with pytest.raises(InputError):
        Layout.chosen(**choice)


def charts_of(studies):
    entries = [entry_of(appraise(study)) for study in studies]
    return overview_charts(SystematicReview(entries, ["x.yaml"] * len(entries), []))


@pytest.mark.parametrize("width", WIDTHS)
def test_the_overviews_figures_fit_any_width_and_say_what_they_count(width):
    charts = charts_of(import_sheet(EXAMPLES / "review-sheet.csv").studies)
    assert len(charts) == 4
    for page in (page for chart in charts for page in pages_of(chart, Layout.chosen(width))):
        assert_legible(page)
        assert re.search(r"8 studies|studies, out of 8", " ".join(texts(page)))


def test_a_picture_holds_every_domain_of_a_wide_checklist():
    domains = {f"Domain{number}": "low" for number in range(45)}
    [chart] = charts_named(
        charts_of([build_study({"title": "A", "judgements": {"custom-x": domains}})]), "lights"
    )
    svg = chart_file(chart, Layout.chosen("single"), ".svg").decode()
    assert [text for text in texts(svg) if text.startswith("Domain")] == list(domains)


def test_a_rows_lights_are_those_of_its_own_model():
    judgements = {"probast/a": {"analysis": "low"}, "probast/b": {"analysis": "high"}}
    rated = [build_study({"title": "A", "models": {"a": {}, "b": {}, "c": {}}, "judgements": judgements})]
    unrated = [build_study({"title": "B"})]
    lights = risk_of_bias([(rated, "a"), (rated, "b"), (rated, "c"), (unrated, None)])
    analysis = lights.domains.index("Analysis")
    assert [row[analysis].word for row in lights.ratings] == ["low", "high", "unanswered", "unanswered"]
    with pytest.raises(InputError, match="no lights"):
        risk_of_bias([(unrated, None)])


def test_the_forest_takes_a_consensus_as_the_overview_does_while_another_point_is_open():
    def file(rater, rating, **more):
        judgements = {"probast": {"analysis": rating}}
        return build_study({"title": "A", "rater": rater, "judgements": judgements, **more})

    votes = [{"value": "low"}, {"value": "high"}]
    still_open = [{"key": ["judgements", "probast", "outcome"], "about": "Outcome", "votes": votes}]
    files = [file("Ana", "low"), file("Ben", "high"), file("consensus", "high", disputed=still_open)]
    lights = risk_of_bias([(files, None)])
    assert lights.ratings[0][lights.domains.index("Analysis")].word == "high"
