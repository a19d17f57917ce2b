# Two small taxonomies of bare names, each name with the Few-NERD label that is its test.
# Typing by name is fitted on the first and measured on the second.
tuning:
  /hotel: building-hotel
  /library: building-library
  /book: art-writtenart
  /war: event-attack/battle/war/militaryconflict
  /mountain: location-mountain
  /university: organization-education
  /sports_league: organization-sportsleague
  /celestial_body: other-astronomything
  /deity: other-god
  /law: other-law
  /actor: person-actor
  /soldier: person-soldier
  /car: product-car
  /software: product-software
measured:
  /airport: building-airport
  /hospital: building-hospital
  /film: art-film
  /song: art-music
  /election: event-election
  /island: location-island
  /political_party: organization-politicalparty
  /sports_team: organization-sportsteam
  /award: other-award
  /disease: other-disease
  /athlete: person-athlete
  /politician: person-politician
  /ship: product-ship
  /video_game: product-game
