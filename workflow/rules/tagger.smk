# From OntoNotes to a tagger: checks, features in shards, training, and its test scores.


rule tiny_encoder:
    output:
        plan.tiny_encoder,
    log:
        log_of("tiny_encoder"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        ontonotes=ONTONOTES_STATE,
    script:
        "../scripts/tiny_encoder.py"


rule check:
    input:
        needed_later,
        encoder_files,
    output:
        touch(plan.work / "checked" / "{tagger}"),
    log:
        log_of("check/{tagger}"),
    wildcard_constraints:
        tagger=one_of(plan.taggers),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=6000,
        runtime=60,
    params:
        encoder=encoder_of,
        training=training_of,
    script:
        "../scripts/check.py"


rule encode:
    input:
        # It waits for the checks, but a new check is no reason to encode again.
        ancient(rules.check.output[0]),
        encoder_files,
    output:
        touch(plan.work / "encoded" / "{tagger}" / "{shard}"),
    log:
        log_of("encode/{tagger}.{shard}"),
    wildcard_constraints:
        tagger=one_of(plan.taggers),
        shard=r"\d+",
    conda:
        ENVIRONMENT
    threads: max(1, min(4, (workflow.global_resources["_cores"].value or 4) // settings.shards))
    resources:
        mem_mb=6000,
        runtime=720,
        gpu=settings.gpus,
    params:
        encoder=encoder_of,
        fraction=lambda wildcards: training_of(wildcards)["fraction"],
        ontonotes=ONTONOTES_STATE,
    script:
        "../scripts/encode.py"


rule train:
    input:
        expand(plan.work / "encoded" / "{{tagger}}" / "{shard}", shard=range(settings.shards)),
        encoder_files,
        code(*(f"training/{name}.py" for name in ("corpus", "loop", "network", "tagger"))),
    output:
        directory(plan.trained("{tagger}")),
    log:
        log_of("train/{tagger}"),
    benchmark:
        plan.work / "timings" / "train.{tagger}.tsv"
    wildcard_constraints:
        tagger=one_of(plan.taggers),
    priority: 1
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=12000,
        runtime=2880,
        gpu=settings.gpus,
    params:
        encoder=encoder_of,
        training=training_of,
    script:
        "../scripts/train.py"


rule tag_ontonotes:
    input:
        source_of,
        RECOGNITION_CODE,
    output:
        [plan.predictions("{system}", name, END_TO_END) for name in (ONTONOTES, ONTONOTES_V12)],
    log:
        log_of("tag_ontonotes/{system}"),
    wildcard_constraints:
        system=one_of(plan.on_ontonotes),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=6000,
        runtime=180,
    params:
        ontonotes=ONTONOTES_STATE,
    script:
        "../scripts/tag_ontonotes.py"
