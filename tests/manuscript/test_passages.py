import random
import re
import shutil

import pytest

from mlappraise.base.words import WORD, words_of
from mlappraise.guide.review import Review
from mlappraise.intake.documents.document import Section
from mlappraise.intake.drafting import draft_from
from mlappraise.intake.evidence.search import SentenceIndex, terms_of
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.saving_drafts import save_draft
from mlappraise.intake.vocabulary import vocabulary
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.places import places_in
from support import EXAMPLES, ROOT

EXAMPLE = EXAMPLES / "invented-manuscript.pdf"
BY_ITEM = {
    "eligibility": "The exclusion criteria were pregnancy and an age under 18 years.",
    "split-by-person": "The data were split at the patient level.",
    "reference-blind": "The assessors were blinded to every prediction.",
    "reference-reliable": "Inter-rater agreement on the label was good.",
    "missing-handled": "Missing values were imputed by chained equations.",
}


def questions_of(path, *checklists):
    return Review.open(path, checklists, DEFAULT_SETTINGS).questions


def quotes(passages):
    return [passage.quote for passage in passages]


def test_passages_answer_their_domain_or_are_empty(draft_text):
    filler = "\n\n".join(f"Weather {number}\n\nIt rained for a week." for number in range(5))
    evidence = draft_text(methods=f"{filler}\n\nGaps\n\n{BY_ITEM['missing-handled']}").summary()["evidence"]
    assert quotes(evidence["imputation"]) == [BY_ITEM["missing-handled"]]
    assert evidence["hyperparameters"] == ()


def test_each_question_shows_its_own_passage_or_none(draft_text, tmp_path):
    save_draft(draft_text(methods=" ".join(BY_ITEM.values())), tmp_path / "study.yaml")
    questions = questions_of(tmp_path / "study.yaml")
    for item, sentence in BY_ITEM.items():
        assert quotes(questions[f"answers.core.{item}"].passages) == [sentence]
    assert questions["answers.core.realistic-controls"].passages == []


def test_an_item_of_another_checklist_shows_those_of_its_core_items(draft_text, tmp_path):
    save_draft(draft_text(methods=" ".join(BY_ITEM.values())), tmp_path / "study.yaml")
    questions = questions_of(tmp_path / "study.yaml", "probast")
    assert quotes(questions["answers.probast.1.2"].passages) == [BY_ITEM["eligibility"]]


def test_a_topic_s_quotation_comes_first_and_once(draft_text):
    denial, done = "No calibration plot was drawn for the first model.", "We did the Hosmer–Lemeshow test."
    assert quotes(draft_text(methods=f"{denial} {done}").suggested.passages_for("calibration")) == [
        done,
        denial,
    ]


def test_a_sentence_is_stored_once_and_its_marks_cover_it():
    draft = draft_from(EXAMPLE)
    passages, paragraphs = draft.suggested.item_passages, draft.paper.documents[0].paragraphs
    assert any(len(passage.items) > 1 for passage in passages)
    assert len(set(quotes(passages))) == len(passages)
    for passage in passages:
        marked = [paragraphs[block].text[start:end] for block, start, end, _ in places_in(passage.marks)]
        assert "".join(marked).replace(" ", "") == passage.quote.replace(" ", "")


def test_a_draft_by_0_1_0_shows_its_passages_by_domain(tmp_path):
    path = shutil.copy(ROOT / "tests" / "stored" / "format-1" / "drafted.yaml", tmp_path)
    passages = questions_of(tmp_path / path)["answers.core.use-in-practice"].passages
    assert len(passages) == 3
    assert passages[0].quote.startswith("Delirium lengthens a hospital stay")


def test_without_a_manuscript_nothing_is_said_to_be_missing(tmp_path):
    (tmp_path / "study.yaml").write_text("title: A study\n", encoding="utf-8")
    assert questions_of(tmp_path / "study.yaml")["answers.core.sites"].passages is None


def test_every_core_item_has_queries_and_a_key_in_json(tmp_path):
    (tmp_path / "study.yaml").write_text("title: A study\n", encoding="utf-8")
    domains = Review.open(tmp_path / "study.yaml", (), DEFAULT_SETTINGS).appraisal.core.checklist.domains
    summary = draft_from(EXAMPLE).summary()
    assert list(summary["item_evidence"]) == [item.id for domain in domains for item in domain.items]
    assert list(summary["evidence"]) == [domain.id for domain in domains]


def test_every_query_names_lists_that_exist_and_every_list_is_used():
    items = (queries for domain in vocabulary("passages")["items"].values() for queries in domain.values())
    groups = (*items, *vocabulary("reported").values(), *vocabulary("traits").values())
    queries = [query for queries in groups for query in queries]
    names = {name.lstrip("-~") for query in queries for name in query.split()}
    for name in names:
        assert all(" ".join(words_of(term)) == term.removesuffix("*") for term in terms_of(name)), name
    included = set(re.findall(r"\+(\w+)", " ".join(vocabulary("concepts").values())))
    in_code = {"on_request", "withheld", "blind_filter", "by_outcome", "synthetic_rows"}
    in_code |= {"our_model", "hedging", "clinical", "equating"}
    in_code |= {"any_exclusion", "gone_early", "hospital_database"}
    assert set(vocabulary("concepts")) <= names | included | in_code


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_what_a_pattern_finds(seed):
    chance = random.Random(seed)
    words = ["a", "ab", "abc", "b", "ba", "Ab", "λ"]
    texts = [chance.choice([" ", "-", ", ", "–"]).join(chance.choices(words, k=6)) for _ in range(30)]
    index = SentenceIndex([Sentence(text, None, None, Section.METHODS, "", []) for text in texts])
    for _ in range(50):
        term = " ".join(chance.choices(words, k=chance.randint(1, 3))).lower() + chance.choice(["", "*"])
        pattern = re.compile(r"\b" + term.replace(" ", r"\W+").replace("*", r"\w*") + r"\b", re.IGNORECASE)
        expected = {position for position, text in enumerate(texts) if pattern.search(text)}
        assert dict(index.with_terms([term])).get(term, set()) == expected


def test_plain_text_is_split_into_words_as_any_other():
    text = "".join(f"a{chr(code)}B" for code in range(128))
    assert words_of(text) == WORD.findall(text.lower())
