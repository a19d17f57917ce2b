# The knowledge base and the word vectors, each made ready once.


rule wikidata:
    input:
        [] if plan.endpoint else plan.file(settings.wikidata),
    output:
        plan.kb_ready,
    log:
        log_of("wikidata"),
    conda:
        ENVIRONMENT
    threads: 1 if plan.endpoint else 16
    resources:
        mem_mb=4000,
        runtime=10 if plan.endpoint else 2880,
    params:
        min_sitelinks=settings.min_sitelinks,
    script:
        "../scripts/prepare_wikidata.py"


rule word_vectors:
    input:
        (
            [WORKFLOW / "sample" / "items.jsonl", TAXONOMY]
            if settings.vectors == TRAINED
            else plan.file(settings.vectors)
        ),
    output:
        directory(plan.vectors),
    log:
        log_of("word_vectors"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=8000,
        runtime=120,
    params:
        train=settings.vectors == TRAINED,
    script:
        "../scripts/prepare_vectors.py"
