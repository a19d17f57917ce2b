# Fetching and counting the datasets, and exporting their sentences for other systems.


rule download:
    output:
        plan.download("{name}"),
    log:
        log_of("download/{name}"),
    wildcard_constraints:
        name=one_of(settings.downloads),
    priority: 2
    localrule: True  # a cluster's nodes often have no internet
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=1440,
    params:
        download=lambda wildcards: settings.downloads[wildcards.name].model_dump(),
    script:
        "../scripts/download.py"


rule count_corpora:
    input:
        gold_files(*plan.corpora),
        code("evaluation/statistics.py", "formats/ontonotes.py"),
    output:
        [plan.statistics(name) for name in plan.corpora],
    log:
        log_of("count_corpora"),
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        ontonotes=ONTONOTES_STATE,
    script:
        "../scripts/count_corpora.py"


rule export_sentences:
    input:
        lambda wildcards: gold_files(wildcards.dataset),
    output:
        plan.export("{dataset}", "{setting}"),
    log:
        log_of("export/{dataset}.{setting}"),
    wildcard_constraints:
        dataset=one_of(plan.corpora),
        setting=one_of(USUAL_SETTINGS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        ontonotes=ONTONOTES_STATE,
    script:
        "../scripts/export_sentences.py"


rule export:
    """The test sentences as JSON Lines, for other systems to tag."""
    input:
        [plan.export(plan.test.name, setting) for setting in USUAL_SETTINGS],
        plan.export(ONTONOTES, END_TO_END) if settings.ontonotes else [],
