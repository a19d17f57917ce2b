# A label's meaning in words, then the FIGER types of which one is a mention's deepest.
# A label that is not listed gives no evidence.
art-broadcastprogram: [television or radio show, /broadcast_program]
art-film: [film movie, /art/film]
art-music: [song or album, /music]
art-other: [work of art, /art, /play]
art-painting: [painting, /art]
art-writtenart: [book novel, /written_work, /play]
building-airport: [airport, /building/airport]
building-hospital: [hospital, /building/hospital]
building-hotel: [hotel, /building/hotel]
building-library: [library, /building/library]
building-other: [building, /building, /building/dam, /building/power_station]
building-restaurant: [restaurant, /building/restaurant]
building-sportsfacility: [stadium arena, /building/sports_facility]
building-theater: [theater, /building/theater]
event-attack/battle/war/militaryconflict:
  [war or battle, /event/military_conflict, /event/attack, /event/terrorist_attack]
event-disaster: [disaster, /event/natural_disaster, /event]
event-election: [election, /event/election]
event-other: [festival or event, /event]
event-protest: [protest, /event/protest]
event-sportsevent: [sports tournament, /event/sports_event]
location-GPE:
  - place
  - /location
  - /location/city
  - /location/country
  - /location/county
  - /location/province
location-bodiesofwater: [river lake sea, /location/body_of_water]
location-island: [island, /geography/island]
location-mountain: [mountain, /geography/mountain, /geography/glacier]
location-other: [place, /location, /location/bridge, /location/cemetery, /building, /building/dam]
location-park: [park, /park]
location-road/railway/highway/transit:
  - road or railway
  - /transportation/road
  - /rail/railway
  - /transit
  - /metropolitan_transit/transit_line
  - /location/bridge
  - /building
organization-company: [company, /organization/company, /organization/airline]
organization-education: [university school, /organization/educational_institution, /education/department]
organization-government/governmentagency: [government agency, /government_agency, /government/government]
organization-media/newspaper:
  - newspaper or broadcaster
  - /newspaper
  - /news_agency
  - /written_work
  - /broadcast_network
  - /broadcast/tv_channel
  - /internet/website
organization-other:
  - organization
  - /organization
  - /military
  - /organization/fraternity_sorority
  - /organization/terrorist_organization
  - /finance/stock_exchange
organization-politicalparty: [political party, /government/political_party]
organization-religion: [religion church, /religion/religion, /organization]
organization-showorganization: [band musical group, /organization]
organization-sportsleague: [sports league, /organization/sports_league]
organization-sportsteam: [sports team club, /organization/sports_team]
other-astronomything: [star planet, /astral_body]
other-award: [award prize, /award]
other-biologything: [protein gene cell, /biology, /body_part, /living_thing]
other-chemicalthing: [chemical compound, /chemistry, /medicine/drug]
other-disease: [disease, /disease, /medicine/symptom]
other-educationaldegree: [academic degree, /education/educational_degree]
other-god: [god deity, /god]
other-language: [language, /language]
other-law: [law treaty, /law]
other-livingthing: [animal or plant species, /living_thing, /livingthing/animal]
other-medical: [medicine, /medicine/drug, /medicine/medical_treatment]
person-actor: [actor, /person/actor]
person-artist/author: [musician writer artist, /person/artist, /person/author, /person/musician]
person-athlete: [athlete player, /person/athlete, /person/coach]
person-director: [film director, /person/director]
person-other:
  - person
  - /person
  - /person/architect
  - /person/coach
  - /person/doctor
  - /person/engineer
  - /person/monarch
  - /person/religious_leader
  - /person/terrorist
person-politician: [politician, /person/politician, /person/monarch]
person-scholar: [scientist scholar, /person, /person/author, /person/doctor, /person/engineer]
person-soldier: [soldier, /person/soldier]
product-airplane: [aircraft, /product/airplane, /product/spacecraft]
product-car: [car, /product/car, /product/engine_device]
product-food: [food, /food]
product-game: [video game, /game]
product-other:
  - device product
  - /product
  - /product/camera
  - /product/computer
  - /product/engine_device
  - /product/instrument
  - /product/mobile_phone
  - /product/spacecraft
product-ship: [ship, /product/ship]
product-software:
  [software, /software, /computer/programming_language, /internet/website, /computer/algorithm]
product-train: [train locomotive, /train]
product-weapon: [weapon, /product/weapon]
