# What 1k-WFB-g's own label patch leaves out.
respell:
  /religion: /religion/religion
# FIGER types of which the corpus marks no mention.
never_marked: [/time]
