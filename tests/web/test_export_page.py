"""The export page, as a person uses it."""

import pytest
from web.test_import_page import is_accessible

from support import run

SHEET = """\
Study,Model,N,Events,AUC,TP,FP,FN,TN,quadas-2:patient-selection,quadas-2:patient-selection-applicability
Ames 2020,Lasso,400,80,0.71,60,100,20,220,high,low
Bäll 2021,Lasso,90,30,0.62,18,24,12,36,low,high
Cole 2022,Lasso,1200,300,,,,,,,
"""


@pytest.fixture
def exporting(page, server, folder):
    """From a sheet, the page opened from the list of studies, and a function that waits for a text."""

    def open_with(sheet):
        (folder.parent / "sheet.csv").write_text(sheet, encoding="utf-8")
        run("import", folder.parent / "sheet.csv", "-o", folder)
        page.goto(f"{server.address}home")
        with page.expect_popup() as opened:
            page.get_by_role("button", name="Choose and export").click()
        tab = opened.value
        return tab, lambda text: tab.locator("#outcome:not([aria-busy])", has_text=text).wait_for()

    return open_with


def saved(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=f"Save {name}").click()
    assert started.value.suggested_filename == name
    return started.value.path().read_bytes()


def test_each_download_is_the_commands_file_and_what_is_left_out_is_said(exporting, folder, tmp_path):
    page, shows = exporting(SHEET)
    for tool in ("robvis", "metadta", "mada", "metamisc"):
        page.get_by_label("Export to").select_option(tool)
        shows(f"Save {tool}.csv")
        assert "Cole 2022" in page.locator("#outcome li", has_text="Left out").inner_text()
        run("export", folder, "--to", tool, "-o", tmp_path / f"{tool}.csv")
        written = list(tmp_path.glob(f"{tool}*.csv"))
        assert len(written) == (2 if tool == "robvis" else 1)
        for path in written:
            assert saved(page, path.name) == path.read_bytes()
    shows('read.csv("metamisc.csv"')
    assert is_accessible(page)


def test_equal_results_and_raters_who_differ_are_chosen_on_the_page(exporting):
    page, shows = exporting(
        "Study,Rater,Model,N,Events,AUC,probast:analysis\n"
        "Ames 2020,Ana,Lasso,400,80,0.71,high\nAmes 2020,Ben,Lasso,400,80,0.71,low\n"
        "Bell 2021,Ana,Lasso,90,30,0.62,low\nBell 2021,Ana,Forest,90,30,0.66,low\n"
    )
    shows("those of Ames 2020 differ")
    page.get_by_label("Where raters differ").select_option("Ana")
    shows("Save robvis.csv")
    assert b"Ames 2020,NA,NA,NA,High" in saved(page, "robvis.csv")
    page.get_by_label("Export to").select_option("metamisc")
    shows("1 study has several results")
    page.get_by_label("Prefer").select_option("Forest")
    shows("Save metamisc.csv")
    assert b"Bell 2021,90,30,0.66" in saved(page, "metamisc.csv")
    page.get_by_label("Export to").select_option("mada")
    shows("No study has a two-by-two table")
