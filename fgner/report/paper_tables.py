"""The paper's Tables 1 to 3 with its figures beside ours, and F1 by type."""

from fgner.report.outputs import heading
from fgner.report.rows import F1_COLUMNS, PLACE, RESOURCES, bounded, published, row_for
from fgner.report.run import Run
from fgner.report.scoreboard import Scoreboard
from fgner.report.table import SECTION, Row, Table

_PRECISION_RECALL = {"precision": "precision", "recall": "recall"}


def datasets(run: Run, board: Scoreboard) -> Table:
    columns = {
        "dataset": "",
        "title": "dataset",
        "types": "types",
        "sentences": "sentences",
        "unannotated_sentences": "never annotated",
        "tokens": "tokens",
        "mentions": "mentions",
        "labels": "labels",
        "mention_tokens": "tokens in mentions",
        "paper_types": "published: types",
        "paper_labels": "published: labels",
    }
    rows = [s.model_dump() | published()["datasets"].get(s.dataset, {}) for s in board.datasets]
    note = (
        "Sentences that were never annotated are counted here, and left out of training and of"
        " every score. The paper's OntoNotes labels are tokens in mentions, and need split v12."
    )
    return Table("table1_datasets", "Table 1. Datasets", columns, rows, [note])


def by_root(run: Run, board: Scoreboard) -> Table:
    columns = PLACE | {"system": "", "root": "root", "gold": "labels", "share": "%"}
    columns |= _PRECISION_RECALL | {"micro_f1": "micro F1", "macro_f1": "macro F1"}
    columns |= {"token_share": "% of tokens", "token_f1": "per token"}
    columns |= {"paper_share": "published: %", "paper_precision": "published: precision"}
    columns |= {"paper_recall": "published: recall", "paper_f1": "published: F1"}
    rows: list[Row] = []
    for result in board.results:
        theirs = published()["by_root"].get(result.dataset, {})
        for root, share in result.by_root.items():
            row = row_for(run, result.key) | share.model_dump()
            row |= {SECTION: f"{row[SECTION]}: {result.system}", "root": root, "micro_f1": share.f1}
            if result.setting == "end_to_end":
                row |= {key: float(value) for key, value in theirs.get(root, {}).items()}
            rows.append(row)
    note = (
        "Each (mention, label) pair counts under its label's root; `%` is the root's share of the"
        " gold pairs. The published figures are the paper's, and are probably per token."
    )
    return Table("table2_by_root", "Table 2. Scores by root", columns | RESOURCES, rows, [note])


def comparison(run: Run, board: Scoreboard) -> Table:
    columns = PLACE | {"system": "system"} | _PRECISION_RECALL | dict(F1_COLUMNS.values())
    rows: list[Row] = []
    for result in board.results:
        if run.is_main(result.key):
            row = row_for(run, result.key) | {"source": "measured"}
            row |= result.scores["micro"].model_dump(include=set(_PRECISION_RECALL))
            for metric, (key, _) in F1_COLUMNS.items():
                estimate = result.scores[metric]
                row[key] = estimate.f1 if metric in ("span", "token_micro") else bounded(estimate)
            rows.append(row)
    places = list(dict.fromkeys((row["dataset"], row["setting"]) for row in rows))
    for entry in published()["comparison"]:
        setting = entry["setting"]
        for dataset in [name for name in entry["datasets"] if (name, setting) in places][:1]:
            row = {SECTION: heading(run, dataset, setting), "dataset": dataset, "setting": setting}
            row |= {
                "system": f"{entry['system']}, as published",
                "source": f"published: {entry['source']}",
            }
            rows.append(row | entry["figures"])
    rows.sort(key=lambda row: places.index((row["dataset"], row["setting"])))
    note = (
        "F1 in percent, with 95% bootstrap intervals. Precision and recall are micro's, and macro"
        " is the mean over types. `span` ignores labels: OntoNotes' usual exact-span F1 is `micro`."
    )
    columns |= {"source": "source"} | RESOURCES
    return Table("table3_comparison", "Table 3. Comparison", columns, rows, [note])


def by_type(run: Run, board: Scoreboard) -> Table:
    columns = PLACE | {"system": "", "type": "type", "gold": "gold", "predicted": "predicted"}
    columns |= _PRECISION_RECALL | {"f1": "F1", "token_f1": "per token"} | RESOURCES
    rows: list[Row] = []
    for result in (result for result in board.results if result.by_type):
        own = row_for(run, result.key)
        own[SECTION] = f"{own[SECTION]}: {result.system}"
        totals = {"micro": result.scores["micro"], "macro": result.scores["type_macro"]}
        for name, estimate in (totals | result.by_type).items():
            rows.append(own | estimate.model_dump() | {"type": name, "f1": bounded(estimate)})
    note = "In percent, with 95% bootstrap intervals. A mention counts once for each of its labels."
    return Table("f1_by_type", "F1 by type", columns, rows, [note])
