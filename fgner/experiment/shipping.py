"""The `ship` target: each part of the package's weights, made from a run's resources."""

from pathlib import Path

from fgner.errors import FgnerError
from fgner.experiment.plan import WFB, WFB_PATCH, WIKI_FAIR, Plan
from fgner.experiment.recipes import MAIN_TAGGER
from fgner.kb import KnowledgeBase
from fgner.manifest import SHIPPED, derive

PARTS = ("laptop_tagger", "lexicon", "class_types", "accurate", "fast", "link_weights")
"""In order: each needs those before it."""
_FEW_NERD, _MULTICONER, _ENTITIES = "few-nerd/", "multiconer2/", "figer-entities/"
_WRITTEN_TUNING = "news-tuning.txt"


def inputs(plan: Plan) -> list[Path]:
    config = plan.config
    if config.preset != "laptop" or not config.ontonotes or plan.endpoint:
        raise FgnerError("`ship` needs `preset: laptop`, `ontonotes`, and a file as `wikidata`")
    named = [plan.file(name) for name in (WFB, WFB_PATCH, WIKI_FAIR, config.wikidata)]
    return [*named, *_downloads(plan, (_FEW_NERD, _MULTICONER, _ENTITIES)), plan.kb]


def ship(
    plan: Plan,
    part: str,
    written: list[Path],
    relabelled: Path,
    relabelled_tuning: Path,
    threads: int,
) -> None:
    # Imported here, as the Snakefile imports this module and must not wait for TensorFlow.
    from fgner.pipeline import load
    from fgner.training.accurate import train_accurate
    from fgner.training.class_types import learn_class_types
    from fgner.training.curriculum import Curriculum
    from fgner.training.fast import train_fast
    from fgner.training.lexicon import build_lexicon
    from fgner.training.link_weights import fit_link_weights
    from fgner.training.ship_data import ShipData

    config = plan.config
    assert config.ontonotes
    data = ShipData(
        config.ontonotes,
        _downloads(plan, _FEW_NERD),
        _downloads(plan, _MULTICONER),
        [path for path in written if path.name != _WRITTEN_TUNING],
        next(path for path in written if path.name == _WRITTEN_TUNING),
        relabelled,
        relabelled_tuning,
        plan.file(WFB),
        plan.file(WFB_PATCH),
        plan.file(config.wikidata),
        plan.kb,
    )
    curriculum = Curriculum(data, SHIPPED / "laptop_tagger", config.training, plan.workdir, threads)
    if part == "laptop_tagger":
        derive(plan.trained(MAIN_TAGGER), SHIPPED / part, {})
    elif part == "lexicon":
        build_lexicon(data.lexicon_text(), SHIPPED / "lexicon.npz", threads)
    elif part == "class_types":
        learn_class_types(data.items, KnowledgeBase.open(plan.kb), _downloads(plan, _ENTITIES))
    elif part == "accurate":
        train_accurate(curriculum, SHIPPED / part)
    elif part == "fast":
        train_fast(curriculum, SHIPPED / "accurate", SHIPPED / part)
    else:
        typed = [sentence for part in data.tuning_sets() for sentence in part]
        fit_link_weights(load("accurate", kb=plan.kb, threads=threads), plan.file(WIKI_FAIR), typed)


def _downloads(plan: Plan, prefixes: str | tuple[str, ...]) -> list[Path]:
    return [plan.file(name) for name in plan.config.downloads if name.startswith(prefixes)]
