"""The samples, models, results and judgements in a paper's rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from mlappraise.base.yaml_tree import fold_key
from mlappraise.intake.sheets.column_names import is_validation, stage_in, words_of
from mlappraise.intake.sheets.records import LeftOutCell, Rated, Record
from mlappraise.intake.sheets.results import SizeMeaning, Staged
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import NOT_STATED, Averaged
from mlappraise.study.row_marks import UNNAMED_MODEL, UNNAMED_SAMPLE
from mlappraise.study.stages import Stage
from mlappraise.synthesis.pooling.wording import calibration_columns

MAX_NAME_LENGTH = 80

RatedRows = list[tuple[Record, dict[Rated, str]]]
"""The rows that use one checklist, each with its answers and judgements."""

_OF_MODEL = ["algorithm", "candidate_predictors", "predictors"]
_ON_OTHER_ROWS = ("split", "temporal", "external")
_ON_SAME_ROWS = (Stage.APPARENT, Stage.BOOTSTRAP, Stage.CROSS_VALIDATION)
_WHICH_SAMPLE = "The sheet does not say which sample the metrics are from. Map each to its stage."
_MAY_BE_WHOLE_STUDY = (
    "This may count the whole study, so it is not taken for the rows scored. "
    "If it does count those, map its column to the number scored (n)."
)


def _shared_by_rows(
    records: Sequence[Record], cells_of: Callable[[Record], dict[str, str]]
) -> dict[str, str]:
    """The cells that are alike, and never blank, on all the rows of the worksheets that have them."""
    rows = Counter(record.sheet for record in records)
    found: dict[str, list[tuple[str, str, str]]] = {}
    for record in records:
        for name, text in cells_of(record).items():
            found.setdefault(name.lower(), []).append((name, text, record.sheet))
    return {
        cells[0][0]: cells[0][1]
        for cells in found.values()
        if len({text for _, text, _ in cells}) == 1
        and len(cells) >= sum(rows[sheet] for sheet in {sheet for *_, sheet in cells})
    }


class Contents:
    """Names the samples and models, so that results and judgements can refer to them."""

    def __init__(self, records: Sequence[Record], left_out: list[LeftOutCell]) -> None:
        self.left_out = left_out
        self.samples: dict[str, dict[str, str]] = {}
        self.models: dict[str, dict[str, str]] = {}
        self.opinions: dict[str, dict[str, dict[str, str]]] = {}
        self._names: dict[object, str] = {}
        self._taken = {fold_key(NOT_STATED)}
        self._results: dict[object, tuple[Record, dict[str, Any]]] = {}
        self.outcome = _shared_by_rows(records, _outcome_in).get("outcome")
        self.covariates = _shared_by_rows(records, lambda record: record.others)
        self._shared = {name.lower() for name in self.covariates}
        # A row of judgements alone says nothing on what the paper reports.
        marked = [record.unreported for record in records if record.unreported or record.staged]
        self.unreported = set.intersection(*marked) if marked else set()
        self._model_entries: dict[str, list[dict[str, str]]] = {}
        for record in records:
            name, entry = _model_in(record)
            if name and entry and entry not in self._model_entries.setdefault(name, []):
                self._model_entries[name].append(entry)
        self._spans_worksheets = len({record.sheet for record in records if record.has_scores}) > 1
        self._has_scores = any(record.has_scores for record in records)
        self._own_models: dict[int, str] = {}
        """By `id`, for the rows that are judged apart from the other rows of their model."""
        assessed = _rows_by_checklist(records)
        copies = self._set_apart(records, [rows for rows in assessed.values() if not _can_be_one(rows)])
        for record in records:
            self._add_results(record)
        self._gather_cells_without_result(records)
        for copy, original in copies.items():
            self.models[copy] = self.models[original] | self.models[copy]
        self._add_ratings(assessed)
        self.results = self._finished_results()

    def _entry(self, section: dict[str, Any], wanted: str, entry: dict[str, str], record: Record) -> str:
        """The name under which the entry stands. Another entry that wants the name gets its row's number."""
        identity = (id(section), wanted.lower(), *sorted(entry.items()))
        if identity not in self._names:
            name = wanted[:MAX_NAME_LENGTH].strip()
            while fold_key(name) in self._taken:
                name += f" (row {record.number})"
            self._taken.add(fold_key(name))
            self._names[identity], section[name] = name, entry
        return self._names[identity]

    def _model(self, record: Record) -> str | None:
        if own := self._own_models.get(id(record)):
            return own
        name, entry = _model_in(record)
        # A model is often described on just one of its rows.
        if not entry and len(described := self._model_entries.get(name or "", [])) == 1:
            entry = described[0]
        return name and self._entry(self.models, name, entry, record)

    def _add_results(self, record: Record) -> None:
        model = self._model(record)
        samples = {
            each.stage: self._entry(
                self.samples, each.stage or record.facts.get("sample", UNNAMED_SAMPLE), each.counts, record
            )
            for each in record.staged
            if each.counts or ("sample" in record.facts and not each.stage)
        }
        training = samples.get(Stage.TRAINING) or (samples.get("") if record.is_development else None)
        if model and training:
            self.models[model].setdefault("trained_on", training)
        scored = [each for each in record.staged if each.scores]
        for staged in scored or self._without_scores(record):
            result = self._result(record, staged, model, self._sample_of(record, staged, samples))
            self._keep(record, result, staged)

    def _without_scores(self, record: Record) -> list[Staged]:
        """A row with no score is still a result where it holds something that no other place would keep."""
        has_own = bool(self._own_cells(record)) or ("outcome" in record.facts and not self.outcome)
        # Beside results, a row of judgements alone is about those results.
        has_own = has_own and bool(record.staged or not (record.ratings and self._has_scores))
        is_result = "validation" in record.facts or has_own or calibration_columns(record.others)
        counts = next((staged.counts for staged in record.staged if not staged.stage), {})
        return [Staged("", counts)] if is_result else []

    def _own_cells(self, record: Record) -> dict[str, str]:
        return {name: text for name, text in record.others.items() if name.lower() not in self._shared}

    def _sample_of(self, record: Record, staged: Staged, samples: dict[str, str]) -> str | None:
        stages = {each.stage for each in record.staged if each.scores}
        if staged.stage and stages.issubset(_ON_SAME_ROWS) and set(samples) in ({""}, {Stage.TRAINING}):
            # No rows were set apart, so each score is of the row's one sample.
            return next(iter(samples.values()))
        if staged.stage or not staged.scores or staged.n_counts is SizeMeaning.ROWS_SCORED:
            return samples.get(staged.stage)
        if any(samples):
            # Beside the sizes of several parts, only a table's own sum shows which part was scored.
            total = _sum_of_cells(staged)
            fitting = [name for name in samples.values() if total and self.samples[name].get("n") == total]
            if not fitting:
                cause = _MAY_BE_WHOLE_STUDY if set(samples) == {"", Stage.TRAINING} else _WHICH_SAMPLE
                self.left_out.append(LeftOutCell(record.sheet, record.number, "n", "", cause))
            return fitting[0] if fitting else None
        total, n = _sum_of_cells(staged), staged.counts.get("n", "")
        names_its_part = stage_in(words_of(record.facts.get("sample", "")))[0]
        is_part = record.facts.get("validation") in _ON_OTHER_ROWS and not names_its_part
        if staged.n_counts is SizeMeaning.WHOLE_STUDY and (total != n if total else is_part):
            self.left_out.append(LeftOutCell(record.sheet, record.number, "n", n, _MAY_BE_WHOLE_STUDY))
            return None
        return samples.get("")

    def _result(
        self, record: Record, staged: Staged, model: str | None, sample: str | None
    ) -> dict[str, Any]:
        facts = record.facts
        stage = staged.stage or facts.get("stage", "")
        of_row = None if staged.stage else facts.get("validation")
        validation = stage if is_validation(stage) else of_row
        if stage == Stage.TRAINING and validation in _ON_OTHER_ROWS:
            validation = None  # That describes the study's other rows.
        worksheet = record.sheet if self._spans_worksheets else ""
        label = ", ".join(
            filter(None, ("" if is_validation(stage) else stage, facts.get("label"), worksheet))
        )
        result = {
            "model": model,
            "sample": sample,
            "validation": validation,
            "folds": facts.get("folds") if validation == "cross-validation" else None,
            "averaged": _averaged(record, staged),
            "headline": "yes" if facts.get("headline") == "yes" and staged.stage != Stage.TRAINING else None,
            "label": label or None,
            "outcome": None if self.outcome else facts.get("outcome"),
            "threshold": facts.get("threshold"),
            "where": facts.get("where"),
        }
        # A result with an outcome of its own does not inherit its sample's events.
        return result | {"events": staged.counts.get("events") if result["outcome"] and sample else None}

    def _keep(self, record: Record, result: dict[str, Any], staged: Staged) -> None:
        same = (record.sheet, *result.values(), *sorted(record.others.items()))
        earlier = self._results.get(same) if record.is_one_metric else None
        if earlier and earlier[1].keys().isdisjoint(staged.scores):
            earlier[1].update(staged.scores)
        else:
            key = same if same not in self._results else len(self._results)
            own = self._own_cells(record)
            self._results[key] = record, result | staged.scores | {"covariates": own or None}
            unreported = {
                name.removeprefix(f"{staged.stage}:") for name in record.unreported - self.unreported
            }
            self._results[key][1]["not_reported"] = ", ".join(sorted(unreported)) or None

    def _gather_cells_without_result(self, records: Sequence[Record]) -> None:
        """The study keeps them, as `a; b`, unless its results have such a column."""
        results = [result for _, result in self._results.values()]
        of_results = {name.lower() for result in results for name in result["covariates"] or ()}
        cells: dict[str, dict[str, None]] = {}
        for record in records:
            for name, text in self._own_cells(record).items():
                if name.lower() not in of_results:
                    cells.setdefault(name, {})[text] = None
        self.covariates |= {name: "; ".join(texts) for name, texts in cells.items()}

    def _finished_results(self) -> list[dict[str, Any]]:
        results = list(self._results.values())
        for _, result in results:
            if self.samples and not result["sample"]:
                result["sample"] = NOT_STATED
        if self.models and (nameless := [each for each in results if not each[1]["model"]]):
            for record, result in nameless:
                result["model"] = self._entry(self.models, UNNAMED_MODEL, {}, record)
        # Before rows are numbered, since labels are then few, and a number names no stage.
        results.sort(key=lambda entry: stage_in(words_of(entry[1]["label"] or ""))[0] == Stage.TRAINING)
        identities = Counter(_identity(result) for _, result in results)
        for record, result in [each for each in results if identities[_identity(each[1])] > 1]:
            result["label"] = ", ".join(filter(None, (result["label"], f"row {record.number}")))
        return [{key: value for key, value in result.items() if value is not None} for _, result in results]

    def _set_apart(self, records: Sequence[Record], checklists: list[RatedRows]) -> dict[str, str]:
        """Judgements belong to a model, so a row whose model has others already gets a copy of that model.

        Returns the name of each copy, with that of its original.
        """
        models = {id(record): self._model(record) for record in records} if checklists else {}
        copies: dict[str, str] = {}
        names: dict[object, str] = {}
        for rows in checklists:
            judged: dict[object, dict[Rated, str]] = {}
            for record, ratings in rows:
                model, stage = models[id(record)], _stage_judged(record, ratings)
                held = judged.setdefault((model, stage), {})
                is_repeat = record.has_scores and held == ratings
                if (model or stage) and (is_repeat or held.keys().isdisjoint(ratings)):
                    held |= ratings
                    continue
                alike = (model, stage, *record.ratings.items()) if record.has_scores else id(record)
                name = names.setdefault(alike, f"{model[:50]} ({record.place})" if model else record.place)
                self._own_models[id(record)] = copy = self._entry(self.models, name, {}, record)
                copies |= {copy: model} if model else {}
        return copies

    def _add_ratings(self, assessed: dict[str, RatedRows]) -> None:
        for group, rows in assessed.items():
            together = _can_be_one(rows)
            for record, ratings in rows:
                scope = () if together else (self._model(record), _stage_judged(record, ratings))
                key = "/".join(filter(None, (group, *scope)))
                for rated, word in ratings.items():
                    self.opinions.setdefault(rated.section, {}).setdefault(key, {})[rated.key] = word


def _outcome_in(record: Record) -> dict[str, str]:
    return {"outcome": record.facts["outcome"]} if "outcome" in record.facts else {}


def _stage_judged(record: Record, ratings: dict[Rated, str]) -> str | None:
    """For a checklist that is filled in once for development and once for evaluation, if the row says."""
    is_staged = next(iter(ratings)).group in record.staged_groups
    if is_staged and ("stage" in record.facts or "validation" in record.facts):
        return "development" if record.is_development else "evaluation"
    return None


def _model_in(record: Record) -> tuple[str | None, dict[str, str]]:
    facts = record.facts
    entry = {key: facts[key] for key in _OF_MODEL if key in facts}
    if facts.get("baseline") == "yes":
        entry["baseline"] = "yes"
    return facts.get("model") or facts.get("algorithm") or ("model" if entry else None), entry


def _averaged(record: Record, staged: Staged) -> str | None:
    """A column for it decides. Class averages allow more than means over runs, so they come first."""
    worded = record.averaged | staged.averaged
    found = next((each.value for each in (Averaged.CLASSES, Averaged.FOLDS) if each in worded), None)
    return record.facts.get("averaged", found) if staged.scores else None


def _sum_of_cells(staged: Staged) -> str | None:
    cells = [staged.scores.get(cell, "") for cell in CELLS]
    return str(sum(map(int, cells))) if all(map(str.isdigit, cells)) else None


def _identity(result: dict[str, Any]) -> tuple[str, ...]:
    return tuple((result[key] or "").lower() for key in ("model", "sample", "validation", "label"))


def _rows_by_checklist(records: Sequence[Record]) -> dict[str, RatedRows]:
    found: dict[str, RatedRows] = {}
    for record in records:
        for group in dict.fromkeys(rated.group for rated in record.ratings):
            ratings = {rated: word for rated, word in record.ratings.items() if rated.group == group}
            found.setdefault(group, []).append((record, ratings))
    return found


def _can_be_one(rows: RatedRows) -> bool:
    """Judgements repeated beside each result are the paper's. Rows of judgements alone each stand apart,
    unless they are one model's different kinds of performance.
    """
    merged: dict[Rated, str] = {}
    agree = all(merged.setdefault(rated, word) == word for _, each in rows for rated, word in each.items())
    is_one_model = len({record.facts.get("model") for record, _ in rows}) == 1
    bare = Counter(
        (record.sheet, is_one_model and record.answers_for) for record, _ in rows if not record.staged
    )
    # A row for development and one for evaluation can fill the two halves of one form.
    are_halves = len(merged) == sum(len(ratings) for _, ratings in rows) and len(rows) == 2
    are_halves = are_halves and is_one_model and rows[0][0].is_development != rows[1][0].is_development
    return agree and (max(bare.values(), default=1) == 1 or (are_halves and "model" not in rows[0][0].facts))
