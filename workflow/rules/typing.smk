# Our systems on the fine-typed test sets: whole ones, ablations, and the further tests.

FURTHER = one_of(filter(plan.is_tested_further, plan.systems))


rule model:
    input:
        source_of,
        vectors_of,
    output:
        directory(plan.model("{system}")),
    log:
        log_of("model/{system}"),
    wildcard_constraints:
        system=one_of(plan.recipes),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        changes=changes_of,
    script:
        "../scripts/build_model.py"


rule predict:
    input:
        model_of,
        kb_of,
        gold_files(plan.test.name),
        TAXONOMY,
        TYPING_CODE,
    output:
        [plan.predictions("{system}", plan.test.name, setting) for setting in SETTINGS],
        [plan.reasons("{system}", plan.test.name, setting) for setting in SETTINGS],
    log:
        log_of("predict/{system}"),
    wildcard_constraints:
        system=one_of(plan.whole),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=6000,
        runtime=120,
        sparql=connections,
    params:
        changes=changes_of,
    script:
        "../scripts/predict.py"


rule find_mentions:
    input:
        tagger=model_files(plan.main_tagger),
        gold=gold_files(plan.test.name),
        code=RECOGNITION_CODE,
    output:
        [plan.mentions(setting) for setting in USUAL_SETTINGS],
    log:
        log_of("find_mentions"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=6000,
        runtime=60,
    params:
        dataset=plan.test.name,
    script:
        "../scripts/find_mentions.py"


rule ablate:
    input:
        source_of,
        mentions_of,
        kb_of,
        vectors_of,
        gold_files(plan.test.name),
        TAXONOMY,
        TYPING_CODE,
    output:
        [plan.predictions("{system}", plan.test.name, setting) for setting in USUAL_SETTINGS],
    log:
        log_of("ablate/{system}"),
    wildcard_constraints:
        system=one_of(name for name in plan.recipes if name not in plan.whole),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=6000,
        runtime=120,
        sparql=connections,
    params:
        changes=changes_of,
    script:
        "../scripts/ablate.py"


rule predict_held_out:
    input:
        model_of,
        kb_of,
        gold_files(HELD_OUT),
        TYPING_CODE,
    output:
        [plan.predictions("{system}", HELD_OUT, setting) for setting in USUAL_SETTINGS],
    log:
        log_of("predict_held_out/{system}"),
    wildcard_constraints:
        system=FURTHER,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=4000,
        runtime=120,
        sparql=connections,
    params:
        changes=changes_of,
    script:
        "../scripts/predict_held_out.py"


rule measure:
    input:
        model_of,
        kb_of,
        gold_files(HELD_OUT),
        plan.file(WIKI_FAIR),
        TYPING_CODE,
        code("evaluation/linking.py", "evaluation/measurements.py"),
    output:
        plan.measurement("{system}", "{kind}"),
    log:
        log_of("measure/{system}.{kind}"),
    wildcard_constraints:
        system=FURTHER,
        kind="case|linking",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=4000,
        runtime=240,
        sparql=connections,
    params:
        changes=changes_of,
    script:
        "../scripts/measure.py"
