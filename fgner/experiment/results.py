"""The last step: a plan's files, described to the report."""

from pathlib import Path

from fgner.experiment.layout import TRAINED
from fgner.experiment.plan import Plan
from fgner.experiment.recipes import only_threshold
from fgner.kb import KnowledgeBase
from fgner.report.run import Key, Run, System

_SHIPPED_MEASUREMENTS = "measurements.json"
_NONE = "none"


def run_of(plan: Plan) -> Run:
    keys = [key for name in plan.chosen for key in plan.keys(name)]
    predicted = dict.fromkeys([plan.test.name, *(key.dataset for key in keys)])
    has_kb = any(plan.recipes[name].kb for name in plan.chosen if name in plan.recipes)
    wikidata = KnowledgeBase.open(plan.kb, plan.endpoint).source if has_kb else _NONE
    return Run(
        preset=plan.config.preset,
        notice=" ".join([plan.config.notice, *_stand_in_notice(plan)]).strip(),
        taxonomy=plan.config.taxonomy,
        datasets=[plan.corpora[name] for name in predicted],
        systems=[_described(plan, name, wikidata) for name in plan.chosen],
        predictions=[plan.predictions(*key) for key in keys],
        reasons=[plan.reasons(*key) for key in keys if _has_reasons(plan, key)],
        statistics=[plan.statistics(name) for name in plan.corpora],
        measurements=list(
            dict.fromkeys(path for name in plan.chosen for path in _measurements(plan, name))
        ),
        folds=plan.config.folds,
        seed=plan.config.seed,
        config=plan.config.model_dump(mode="json", exclude_none=True),
    )


def _stand_in_notice(plan: Plan) -> list[str]:
    config = plan.config
    notices = {
        "wikidata": "Wikidata is a slice of it here; live Wikidata will give other figures.",
        "vectors": "The word vectors stand in for the paper's Word2Vec trained on Wikipedia.",
    }
    return [notices[key] for key, name in config.stand_ins.items() if getattr(config, key) == name]


def _has_reasons(plan: Plan, key: Key) -> bool:
    return key.system in plan.whole and key.dataset == plan.test.name


def _measurements(plan: Plan, name: str) -> list[Path]:
    """Those of the run, and those that a model brings from its training."""
    if not plan.is_tested_further(name):
        return []
    return [*plan.measurements(name), *plan.folder(name).glob(_SHIPPED_MEASUREMENTS)]


def _described(plan: Plan, name: str, wikidata: str) -> System:
    entry, recipe = plan.systems[name], plan.recipes.get(name)
    system = System(name=name, description=entry.description, base=entry.base)
    if recipe is None:
        return system
    source = plan.source(recipe)
    system.encoder = System(name=name, model=source).encoder
    system.wikidata = wikidata if recipe.kb else _NONE
    system.vectors = _NONE if recipe.tagger else "the package's lexicon"
    if name in plan.whole or name in plan.on_ontonotes:
        system.model = plan.folder(name) if name in plan.whole else source
    if recipe.similarity is not None:
        vectors = plan.config.vectors
        system.vectors = "the sample's Word2Vec" if vectors == TRAINED else Path(vectors).name
        threshold = recipe.similarity["threshold"]
        if not entry.base or entry.changes == only_threshold(threshold):
            system.threshold = threshold
    return system
