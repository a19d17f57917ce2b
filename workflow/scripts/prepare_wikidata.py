import sys

from job import job

from fgner.kb.build import build_cache
from fgner.kb.endpoint import Endpoint

with job(snakemake) as plan:
    if plan.endpoint:
        Endpoint(plan.endpoint).check()
        plan.kb_ready.touch()
    else:
        limit = snakemake.params.min_sitelinks
        print(build_cache(snakemake.input[0], plan.kb, snakemake.threads, limit), file=sys.stderr)
