# For any other scheduler. Replace the submit command, which here runs each job on this machine.
# PBS, for one: qsub -l ncpus={threads},mem={resources.mem_mb}mb,walltime={resources.runtime}:00
executor: cluster-generic
cluster-generic-submit-cmd: bash
jobs: 16
latency-wait: 60
rerun-incomplete: true
