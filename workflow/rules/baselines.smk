# Systems that are not ours: files of predictions, spaCy, and a typer trained on the test set.


rule import_predictions:
    input:
        found=lambda wildcards: plan.outside_file(Key(**wildcards)),
        gold=lambda wildcards: gold_files(wildcards.dataset),
        taxonomy=TAXONOMY,
        code=code("evaluation/outside.py", "evaluation/alignment.py", "tagging/trim.py"),
    output:
        plan.predictions("{system}", "{dataset}", "{setting}"),
    log:
        log_of("import/{system}.{dataset}.{setting}"),
    wildcard_constraints:
        system=one_of(name for name, s in plan.systems.items() if s.predictions or s.spacy),
        dataset=one_of(plan.corpora),
        setting=one_of(USUAL_SETTINGS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        coarse=lambda w: bool(plan.systems[w.system].coarse or plan.systems[w.system].spacy),
    script:
        "../scripts/import_predictions.py"


rule spacy:
    input:
        sentences=plan.export("{dataset}", END_TO_END),
        program=WORKFLOW / "scripts" / "tag_with_spacy.py",
    output:
        plan.spacy_output("{system}", "{dataset}"),
    log:
        log_of("spacy/{system}.{dataset}"),
    wildcard_constraints:
        system=one_of(name for name, system in plan.systems.items() if system.spacy),
        dataset=one_of(plan.corpora),
    conda:
        f"{workflow.basedir}/envs/spacy.yaml"
    resources:
        mem_mb=6000,
        runtime=120,
    params:
        python=spacy_python,
        model=lambda wildcards: plan.systems[wildcards.system].spacy,
    shell:
        "{params.python:q} {input.program:q} {params.model:q} {input.sentences:q} {output:q}"
        " 2>&1 | tee {log:q} >&2"


rule classifier:
    input:
        spans=lambda w: plan.predictions(
            plan.systems[w.system].classifier, plan.test.name, END_TO_END
        ),
        gold=gold_files(plan.test.name),
        code=code("evaluation/baseline.py"),
    output:
        end_to_end=plan.predictions("{system}", plan.test.name, END_TO_END),
        given=plan.predictions("{system}", plan.test.name, "given"),
    log:
        log_of("classifier/{system}"),
    wildcard_constraints:
        system=one_of(name for name, system in plan.systems.items() if system.classifier),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        folds=settings.folds,
    script:
        "../scripts/classifier.py"
