import random

import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.checklist.assessment import blank_assessment
from mlappraise.checklist.checking import MAX_ITEMS
from mlappraise.checklist.loading import FOLDER, MAX_CHECKLIST_BYTES, MAX_EXTENSIONS, load_checklist
from mlappraise.checklist.options import MAX_OPTIONS, Outcome
from support import symlink


def problems_of(path):
    with pytest.raises(InputError) as caught:
        load_checklist(path)
    return [(each.line, str(each)) for each in caught.value.problems]


def test_a_list_of_questions_is_enough(assess, write):
    path = write(
        """
        Items:
          - {id: use, question: "Would we use it?", options: {Now: pass, Not yet: fail}}
          - {id: ours, question: "Like our patients?", same_as: Core/Representative}
        """,
        "Our Club.yaml",
    )
    club = assess("", path, answers={"our-club": {"use": "not yet"}, "core": {"representative": "no"}})[
        "our-club"
    ]
    assert (club.items[0].outcome, club.items[0].label) == (Outcome.FAIL, "Not yet")
    assert club.items[1].proposal.answer == "no"
    assert club.items[1].item.why == load_checklist("core").item("representative").why


@pytest.mark.parametrize(
    ("cells", "answer"), [("tp: 0, fp: 3, fn: 9, tn: 88", "yes"), ("tp: 5, fn: 9", None)]
)
def test_a_table_without_true_positives_is_still_a_table(assess, write, cells, answer):
    path = write("items: [{id: table, question: Given, derive: {yes: confusion-matrix}}]")
    assert assess(f"results: [{{{cells}}}]", path)["own"].items[0].answer == answer


def test_an_answer_can_follow_from_a_confirmed_finding_of_screening(assess, write):
    path = write("items: [{id: sums, question: Right, derive: {no: flag fraction-mismatch}}]")
    finding = {"rule": "fraction-mismatch", "severity": "concern", "consequence": "detail", "message": "Odd."}
    finding |= {"places": [{"quote": "1/2 (40%)"}], "decision": "confirmed"}
    [state] = assess("", path, findings={"odd": finding})["own"].items
    assert state.answer == "no"
    assert state.derived_from == 'the check "Fraction and percentage differ" raised a flag'


def test_an_extension_without_an_id_takes_the_built_in_ones_place(assess, write):
    path = write("""
        extends: QUADAS-2
        remove: 4.1
        domains:
          - id: index-test
            items:
              - {id: 2.2, how: Ours.}
              - {id: 2.3, question: "Frozen?"}
    """)
    quadas = assess("", path, answers={"quadas-2": {"2.3": "unclear", "4.1": "no"}})["quadas-2"]
    assert [each.item.id for each in quadas.domains[1].items] == ["2.1", "2.2", "2.3"]
    changed, original = quadas.by_id["2.2"].item, load_checklist("quadas-2").item("2.2")
    assert (changed.how, changed.question, changed.options) == ("Ours.", original.question, original.options)
    assert [orphan.item for orphan in quadas.orphans] == ["4.1"]
    assert original.how == ""


def test_an_extension_with_an_id_is_offered_its_bases_answers(assess, write):
    write("id: first\nextends: quadas-2", "first.yaml")
    found = assess("", write("id: second\nextends: first.yaml"), answers={"quadas-2": {"2.2": "no"}})
    assert found["second"].by_id["2.2"].proposal.answer == "no"


def test_extending_core_never_asks_its_items_twice(assess, write):
    added = "extends: core\nitems: [{id: code, question: Shared, critical: yes}]"
    assert {key: each.total for key, each in assess("", write(added)).items()} == {"core": 61}
    found = assess("", write("id: ours\n" + added))
    assert {key: each.total for key, each in found.items()} == {"core": 60, "ours": 1}


def test_a_file_is_parsed_once_but_an_edit_to_its_base_is_seen(write):
    write("items: [{id: a, question: Old}]", "base.yaml")
    path = write("extends: base.yaml")
    assert load_checklist(path) is load_checklist(str(path))
    write("items: [{id: a, question: New}]", "base.yaml")
    assert load_checklist(path).item("a").question == "New"


def test_every_dangling_name_is_reported_with_its_line(write):
    path = write("""
        items:
          - id: a
            question: A
            same_as: core/calibraton
            rules: few-event
            skip_if: b is no
          - id: b
            derive: {maybe: external-results}
            propose: {yes: a is perhaps}
          - {id: A, question: Again}
    """)
    text = "\n".join(f"{line}: {message}" for line, message in problems_of(path))
    for expected in (
        '4: Core checklist has no item "calibraton". Did you mean "calibration"?',
        'There is no rule "few-event". Did you mean "few-events"?',
        '7: Item "b" has no question.',
        '8: "maybe" is not an answer to item "b".',
        '8: "external-results" is not a known fact. Did you mean "external-result"?',
        '9: "perhaps" is not an answer',
        '10: Two items have the id "A".',
    ):
        assert expected in text


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("title: Empty", 1, "has no items"),
        ("title: A\nextends: probst", 2, 'Did you mean "probast"?'),
        ("title: A\nextends: own.yaml", 2, "in a circle"),
        ("title: A\nextends: gone.yaml", 2, "gone.yaml"),
        ("extends: probast\nremove: [7.1]", 2, 'PROBAST has no item "7.1"'),
        ("extends: probast\nremove: [develops]", 2, 'no item "develops"'),
        ("title: A\nid: probast\nitems: [{id: a, question: A}]", 2, 'add "extends: probast"'),
        ("items:\n- {id: a, qestion: A}", 2, 'Did you mean "question"?'),
        ("items:\n- Is it good?", 2, "id"),
        ("items:\n- {id: a/b, question: A}", 2, "cannot be an id"),
        ("items:\n- {id: a, question: A, skip_if: b is no}\n- {id: b, question: B}", 2, "earlier item"),
        ("options: {good: pass, bad: awful}", 1, 'Say what "bad" means'),
        (f"options: {dict.fromkeys(range(MAX_OPTIONS + 1), 'pass')}", 1, f"2 to {MAX_OPTIONS} answers"),
        ("judgement: risk of bais", 1, 'Did you mean "risk-of-bias"?'),
        ("domains:\n- {id: overall, items: [{id: a, question: A}]}", 2, "kept for a rating"),
    ],
)
def test_faults_name_their_line_and_cause(write, text, line, message):
    (problem,) = problems_of(write(text))
    assert problem[0] == line and message in problem[1]


def test_a_study_can_name_a_file_in_its_own_folder_only(write, tmp_path):
    (tmp_path / "study").mkdir()
    outside = write("items: [{id: a, question: A}]", "outside.yaml")
    write("items: [{id: a, question: A}]", "study/inside.yaml")
    write("extends: ../outside.yaml", "study/extension.yaml")
    symlink(tmp_path / "study/link.yaml", outside)
    study = write("title: A\nchecklists: [inside.yaml]", "study/study.yaml")
    assert list(appraise_file(study, [str(outside)]).assessments) == ["core", "inside", "outside"]
    for name in ("../outside.yaml", "../absent.yaml", outside, "extension.yaml", "link.yaml"):
        with pytest.raises(InputError, match=r"line \d: .* lies outside the study file's folder"):
            appraise_file(write(f"title: A\nchecklists: [{name}]", "study/study.yaml"))


def test_an_unknown_id_is_blamed_on_whatever_named_it(write):
    with pytest.raises(InputError, match=r"^--checklist: There is no checklist"):
        appraise_file(write("title: A"), ["probst"])
    with pytest.raises(InputError, match=r"own.yaml, line 2: There is no checklist"):
        appraise_file(write("title: A\nchecklists: [probst]"))


def test_limits(write):
    def listing(count):
        return write("items:\n" + "".join(f"- {{id: q{n}, question: Q}}\n" for n in range(count)))

    assert load_checklist(listing(MAX_ITEMS)).size == MAX_ITEMS
    assert f"at most {MAX_ITEMS}" in problems_of(listing(MAX_ITEMS + 1))[0][1]
    assert "larger than" in problems_of(write("#" * (MAX_CHECKLIST_BYTES + 1)))[0][1]
    chain = [
        write(f"extends: {f'{n - 1}.yaml' if n else 'dome'}", f"{n}.yaml") for n in range(MAX_EXTENSIONS + 1)
    ]
    assert load_checklist(chain[-2]).size == 21
    assert f"{MAX_EXTENSIONS} deep" in problems_of(chain[-1])[0][1]


def test_a_damaged_file_gives_a_checklist_or_a_clear_error(write):
    chance = random.Random(0)
    lines = (FOLDER / "quadas-2.yaml").read_text(encoding="utf-8").splitlines()[1:]
    values = [
        "",
        "[]",
        "{}",
        "[[a]]",
        "{a: {b: c}}",
        "{a: }",
        "[~]",
        "yes",
        "-1",
        "a is",
        "core/",
        "x/y is no",
    ]
    outcomes = set()
    for _ in range(200):
        damaged = list(lines)
        for position in chance.sample(range(len(lines)), 2):
            key = damaged[position].partition(":")[0]
            damaged[position] = chance.choice(["", f"{key}: {chance.choice(values)}", chance.choice(lines)])
        try:
            blank_assessment(load_checklist(write("\n".join(damaged)))).summary()
            outcomes.add("loaded")
        except InputError as error:
            assert error.source and all(problem.line for problem in error.problems)
            outcomes.add("refused")
    assert outcomes == {"loaded", "refused"}
