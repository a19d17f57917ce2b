"""A run's figures, as SVG. They hold no corpus text, so they can be published."""

import io
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from fgner.report.blame import STAGES
from fgner.report.mistakes import Mistakes
from fgner.report.outputs import heading
from fgner.report.run import Run
from fgner.report.scoreboard import Result, Scoreboard, sweep_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FIGURES = {
    "comparison": "Micro F1 with 95% intervals",
    "f1_by_type": "F1 on the most frequent types",
    "confusions": "Confusions between roots",
    "errors": "Errors by the stage that they are blamed on",
    "threshold_curve": "Micro F1 against the similarity threshold",
    "training_curve": "The tagger's F1 on the development set",
}
_MOST_TYPES = 15
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "fgner",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11,
    "legend.frameon": False,
}


def draw_figures(run: Run, board: Scoreboard, mistakes: dict[str, Mistakes]) -> dict[str, str]:
    """Each of `FIGURES`, on the headline dataset. `mistakes` are the systems' there, by name."""
    headline = [dataset.name for dataset in run.datasets_with("fine")[:1]]
    results = [r for r in board.results if r.dataset in headline and run.is_main(r.key)]
    drawings: dict[str, Callable[[Axes], None]] = {
        "comparison": partial(_comparison, run, results),
        "f1_by_type": partial(_by_type, [r for r in results if r.setting == results[0].setting]),
        "confusions": partial(_confusions, list(mistakes.values())[:1]),
        "errors": partial(_errors, mistakes),
        "threshold_curve": partial(_thresholds, run, board, results),
        "training_curve": partial(_training, board),
    }
    return {name: _svg(FIGURES[name], draw) for name, draw in drawings.items()}


def _svg(title: str, draw: "Callable[[Axes], None]") -> str:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        figure = Figure(figsize=(8, 4.5), layout="constrained")
        axes = figure.subplots()
        axes.set_title(title, loc="left")
        draw(axes)
        if not axes.has_data():
            axes.text(0.5, 0.5, "This run has none.", ha="center", transform=axes.transAxes)
            axes.set_axis_off()
        elif axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=4)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()


def _comparison(run: Run, results: list[Result], axes: "Axes") -> None:
    systems = list(dict.fromkeys(result.system for result in results))
    for number, setting in enumerate(dict.fromkeys(result.setting for result in results)):
        own = [result for result in results if result.setting == setting]
        scores = [result.scores["micro"] for result in own]
        rows = [systems.index(result.system) + 0.3 * number - 0.15 for result in own]
        label = heading(run, own[0].dataset, setting)
        axes.hlines(rows, [s.low for s in scores], [s.high for s in scores], color=f"C{number}")
        axes.plot([s.f1 for s in scores], rows, "os"[number], color=f"C{number}", label=label)
        for row, score in zip(rows, scores, strict=True):
            axes.text(score.high, row, f" {score.f1:.1f}", va="center", fontsize=8)
    _name_rows(axes, systems, "micro F1")


def _by_type(results: list[Result], axes: "Axes") -> None:
    gold = {t: s.gold for result in results[:1] for t, s in result.by_type.items() if s.gold}
    types = list(gold)[:_MOST_TYPES]
    for number, result in enumerate(results):
        f1 = [result.by_type[label].f1 for label in types]
        axes.plot(f1, range(len(types)), "osD^v<>P"[number % 8], alpha=0.8, label=result.system)
    _name_rows(axes, [f"{label} ({gold[label]})" for label in types], "F1")


def _confusions(systems: list[Mistakes], axes: "Axes") -> None:
    for found in (found for found in systems if found.roots):
        shades = [[cell / max(sum(row), 1) for cell in row] for row in found.confusions]
        edges = [number - 0.5 for number in range(len(found.roots) + 1)]
        axes.pcolormesh(edges, edges, shades, cmap="Blues", vmin=0, vmax=1.8)
        for y, row in enumerate(found.confusions):
            for x, cell in enumerate(row):
                axes.text(x, y, str(cell or ""), ha="center", va="center")
        axes.set_xticks(range(len(found.roots)), found.roots, rotation=30, ha="right")
        _name_rows(axes, found.roots, f"predicted by {found.title}")
        axes.grid(False)
        axes.set_ylabel("gold")


def _errors(systems: dict[str, Mistakes], axes: "Axes") -> None:
    left = [0] * len(systems)
    for stage in STAGES if systems else ():
        counts = [found.stages[stage] for found in systems.values()]
        axes.barh(range(len(systems)), counts, left=left, label=stage)
        left = [before + count for before, count in zip(left, counts, strict=True)]
    _name_rows(axes, list(systems), "mentions")


def _thresholds(run: Run, board: Scoreboard, results: list[Result], axes: "Axes") -> None:
    for result in results:
        if sweep := dict(sorted(sweep_of(run, result.key).items())):
            scores = [board.result(key).scores["micro"] for key in sweep.values()]
            label = f"{result.system}: {heading(run, result.dataset, result.setting)}"
            axes.plot(list(sweep), [s.f1 for s in scores], "o-", label=label)
            lows, highs = [s.low for s in scores], [s.high for s in scores]
            axes.fill_between(list(sweep), lows, highs, alpha=0.15)
    axes.set(xlabel="threshold", ylabel="micro F1")


def _training(board: Scoreboard, axes: "Axes") -> None:
    for system, curve in board.training.items():
        axes.plot([e.epoch for e in curve], [e.development_f1 for e in curve], "o-", label=system)
    axes.locator_params(axis="x", integer=True)
    axes.set(xlabel="epoch", ylabel="F1")


def _name_rows(axes: "Axes", names: list[str], quantity: str) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel(quantity)
    axes.grid(axis="x", alpha=0.3)
    axes.invert_yaxis()
