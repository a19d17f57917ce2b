# Training the models in the package. Only `ship` does, and it takes hours.

from fgner.experiment import shipping


# Its outputs are markers: were they the package's files, `all` would retrain what it should score.
rule ship_part:
    input:
        lambda wildcards: shipping.inputs(plan),
        lambda wildcards: [
            plan.work / "shipped" / part
            for part in shipping.PARTS[: shipping.PARTS.index(wildcards.part)]
        ],
        plan.trained("main"),
        written=sorted((WORKFLOW / "written").glob("*.txt")),
        relabelled=WORKFLOW / "relabelled" / "training.tsv",
        relabelled_tuning=WORKFLOW / "relabelled" / "tuning.tsv",
    output:
        touch(plan.work / "shipped" / "{part}"),
    log:
        log_of("ship/{part}"),
    wildcard_constraints:
        part=one_of(shipping.PARTS),
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=12000,
        runtime=360,
    script:
        "../scripts/ship.py"


rule ship:
    """Retrain the shipped models, and write them into the package."""
    input:
        [plan.work / "shipped" / part for part in shipping.PARTS],
