import re
from xml.etree import ElementTree

import pytest

from mlappraise.base.file_names import slug
from mlappraise.rendering.figures.layout import IN_PAGE
from mlappraise.rendering.pool.forests import forest_of
from mlappraise.rendering.pool.groups import view_of
from mlappraise.rendering.pool.plots import plots_of
from mlappraise.study.reading import build_study
from mlappraise.synthesis.pooling.analysis import pool_effects
from mlappraise.synthesis.pooling.study_set import set_of_studies
from mlappraise.synthesis.pooling.tables import pool_tables
from support import in_one_piece


def rows(results, name="Study {}"):
    studies = [
        build_study(
            {
                "id": slug(name.format(at)),
                "title": name.format(at),
                "results": [{key: str(value) for key, value in result.items()}],
            }
        )
        for at, result in enumerate(results)
    ]
    return set_of_studies(studies)


def html_of(pool):
    return view_of(pool).html(plots_of(pool))


def assert_inside(figure):
    for shape in ElementTree.fromstring(str(figure)):
        for names, limit in (
            (("x", "x1", "x2", "cx"), figure.width),
            (("y", "y1", "y2", "cy"), figure.height),
        ):
            assert all(0 <= float(shape.get(name, 0)) <= limit for name in names), shape.attrib


@pytest.mark.parametrize("count", [2, 8, 50, 200])
def test_a_long_forest_is_cut_into_pages_that_hold_each_study_once(count):
    results = [{"auc": f"0.{60 + at * 7 % 39}", "auc_se": f"0.0{1 + at % 5}"} for at in range(count)]
    pool = pool_effects(rows(results, "[{}] <b>" + "a long label " * 9))
    pages = forest_of(pool).pages()
    assert re.findall(r"\[(\d+)\]", "".join(map(str, pages))) == [str(at) for at in range(count)]
    assert ["Random effects" in str(page) for page in pages] == [False] * (len(pages) - 1) + [True]
    assert max(page.height for page in pages) <= IN_PAGE.page_height
    assert "<b>a long" not in html_of(pool)
    for figure in (*pages, plots_of(pool)[1].chart.draw(IN_PAGE)):
        assert_inside(figure)


@pytest.mark.parametrize(
    "pairs",
    [
        [(0.8, 0.02)] * 3,
        [(0.9999, 0.00001), (0.0001, 0.4)],
        [(0.5, 0.000001), (0.5001, 0.000001), (0.99, 0.5)],
    ],
)
def test_extreme_aucs_draw(pairs):
    pool = pool_effects(rows([{"auc": auc, "auc_se": f"{se:.6f}"} for auc, se in pairs]))
    assert not re.search(r"\b(nan|inf)\b", html_of(pool))
    assert_inside(plots_of(pool)[1].chart.draw(IN_PAGE))


@pytest.mark.parametrize("tables", [[(9, 0, 0, 9)] * 2, [(0, 5, 5, 0), (10**9, 1, 1, 10**9), (1, 0, 0, 1)]])
def test_extreme_tables_draw(tables):
    pool = pool_tables(rows([dict(zip(("tp", "fp", "fn", "tn"), t, strict=True)) for t in tables]))
    assert not re.search(r"\b(nan|inf)\b", html_of(pool))
    assert_inside(plots_of(pool)[1].chart.draw(IN_PAGE))
    assert_inside(in_one_piece(forest_of(pool)))


def test_a_row_has_the_decimals_of_its_coarsest_number_up_to_three():
    results = [
        {"auc": "0.679281", "auc_ci": "0.6325416 to 0.7226817"},
        {"auc": "0.79", "auc_se": "0.02"},
        {"auc": "0.71", "auc_ci": "0.69 to 0.735"},
    ]
    drawn = str(in_one_piece(forest_of(pool_effects(rows(results)))))
    assert all(text in drawn for text in ("0.679 (0.633–0.723)", "0.79 (0.75–0.83)", "0.71 (0.69–0.74)"))
