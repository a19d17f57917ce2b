from snakemake.utils import min_version

min_version("9.11")


configfile: f"{workflow.basedir}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/wikidata.smk"
include: "workflow/rules/tagger.smk"
include: "workflow/rules/typing.smk"
include: "workflow/rules/baselines.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/ship.smk"


rule all:
    """The tables, the figures and the report."""
    default_target: True
    input:
        rules.tables.output,


onsuccess:
    say_farewell()
