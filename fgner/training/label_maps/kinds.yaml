# The kinds of mention that OntoNotes never marks. Each is one more class of the mention finder.
title: [/title]
ailment: [/disease, /medicine/symptom]
substance: [/chemistry, /medicine/drug]
biomolecule: [/biology]
anatomy: [/body_part]
organism: [/living_thing, /livingthing/animal]
food: [/food]
other:
  - /medicine/medical_treatment
  - /visual_art/color
  - /education/educational_degree
  - /god
  - /finance/currency
  - /computer/algorithm
  - /product/instrument
