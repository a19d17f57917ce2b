# The 113 types of Ling and Weld (2012), in the order and groups of their figure.
name: figer
types:
  /person:
    description: a named human being
    wikidata: [Q5]
    refines: [PERSON]
  /person/actor:
    description: an actor or actress of film, television or the stage
    wikidata: [Q33999, Q10800557, Q10798782, Q2259451, Q2405480, Q245068]
  /person/architect:
    description: an architect, who designs buildings
    wikidata: [Q42973]
  /person/artist:
    description: a painter, sculptor, photographer, dancer or other artist
    wikidata: [Q1028181, Q1281618, Q33231, Q3391743, Q5716684, Q644687, Q483501]
  /person/athlete:
    description: an athlete, sportsperson or player of a sport
    wikidata: [Q2066131, Q937857, Q3665646, Q19204627, Q10871364, Q11774891, Q12299841, Q10833314, Q11303721, Q378622]
  /person/author:
    description: a writer, novelist, poet, playwright or journalist
    wikidata: [Q36180, Q482980, Q6625963, Q49757, Q214917, Q28389, Q1930187]
  /person/coach:
    description: a coach or manager of a sports team
    wikidata: [Q41583, Q628099, Q5137571]
  /person/director:
    description: a director of films, television or plays
    wikidata: [Q2526255, Q3455803, Q3387717, Q2059704]
  /person/doctor:
    description: a physician, surgeon or other medical doctor
    wikidata: [Q39631, Q774306]
  /person/engineer:
    description: an engineer or inventor
    wikidata: [Q81096, Q205375]
  /person/monarch:
    description: a king, queen, emperor or other hereditary ruler
    wikidata: [Q116, Q12097, Q39018, Q2304859]
  /person/musician:
    description: a musician, singer or composer
    wikidata: [Q639669, Q177220, Q36834, Q488205, Q753110, Q2252262]
  /person/politician:
    description: a politician, who holds or seeks public office
    wikidata: [Q82955, Q372436, Q193391]
  /person/religious_leader:
    description: a priest, bishop, pope, imam, rabbi or other religious leader
    wikidata: [Q15995642, Q2259532, Q42603, Q250867, Q29182]
  /person/soldier:
    description: a soldier or military officer
    wikidata: [Q47064, Q4991371, Q189290]
  /person/terrorist:
    description: a terrorist
    wikidata: [Q12414919, Q14886050]
  /organization:
    description: an organization, association, institute or other named group of people
    wikidata: [Q43229, Q215380]
    refines: [ORG]
  /organization/airline:
    description: an airline, which carries passengers or freight by air
    wikidata: [Q46970]
  /organization/company:
    description: a company, business, bank or manufacturer
    wikidata: [Q4830453, Q783794, Q6881511, Q22687, Q18127, Q891723, Q507619, Q210167, Q2085381, Q1762059]
  /organization/educational_institution:
    description: a university, college or school
    wikidata: [Q2385804, Q3918, Q3914, Q189004, Q38723]
  /organization/fraternity_sorority:
    description: a student fraternity or sorority
    wikidata: [Q996839, Q3721, Q18811582, Q18811583]
  /organization/sports_league:
    description: a sports league, conference or federation of teams
    wikidata: [Q623109, Q15991303, Q2992826]
  /organization/sports_team:
    description: a sports team or club
    wikidata: [Q12973014, Q847017, Q476028, Q1194951]
  /organization/terrorist_organization:
    description: a terrorist organization or militant group
    wikidata: [Q17127659, Q4456236]
  /government_agency:
    description: a government agency, ministry, regulator or police force
    wikidata: [Q327333, Q192350, Q732717, Q47913, Q41487]
    group: /organization
  /government/government:
    description: a government, legislature, cabinet or council
    wikidata: [Q7188, Q11204, Q35749, Q640506, Q10553309, Q35798, Q3154693]
    group: /organization
  /government/political_party:
    description: a political party
    wikidata: [Q7278]
    refines: [ORG, NORP]
    group: /organization
  /education/department:
    description: an academic department or faculty of a university
    wikidata: [Q2467461, Q180958]
    group: /organization
  /military:
    description: an army, navy, air force or military unit
    wikidata: [Q8473, Q176799, Q772547, Q15627509, Q781132]
    group: /organization
  /news_agency:
    description: a news agency or news outlet
    wikidata: [Q192283, Q1153191, Q17232649]
    group: /organization
  /location:
    description: a place, region or area
    wikidata: [Q2221906, Q82794, Q5107, Q123705]
    refines: [GPE, LOC]
  /location/city:
    description: a city, town or village
    wikidata: [Q515, Q3957, Q532, Q486972, Q15284, Q1549591, Q70208]
  /location/country:
    description: a country or sovereign state
    wikidata: [Q6256, Q3624078, Q3024240, Q3336843]
  /location/county:
    description: a county or district
    wikidata: [Q28575, Q47168, Q13220204, Q180673, Q1289426, Q106658]
  /location/province:
    description: a state or province of a country
    wikidata: [Q34876, Q35657, Q107390, Q10864048, Q11828004]
  /location/body_of_water:
    description: a river, lake, sea, bay or other body of water
    wikidata: [Q15324, Q4022, Q23397, Q165, Q9430, Q355304, Q39594, Q37901]
    refines: [LOC]
  /location/bridge:
    description: a bridge
    wikidata: [Q12280]
    refines: [FAC, LOC]
  /location/cemetery:
    description: a cemetery or burial ground
    wikidata: [Q39614]
    refines: [FAC, LOC]
  /rail/railway:
    description: a railway or railroad line
    wikidata: [Q728937, Q22667, Q249556]
    refines: [FAC, ORG]
    group: /location
  /transportation/road:
    description: a road, street or highway
    wikidata: [Q34442, Q79007, Q269949, Q83620]
    refines: [FAC, LOC]
    group: /location
  /geography/island:
    description: an island or archipelago
    wikidata: [Q23442, Q33837]
    refines: [GPE, LOC]
    group: /location
  /geography/mountain:
    description: a mountain, volcano or mountain range
    wikidata: [Q8502, Q46831, Q8072, Q54050]
    refines: [LOC]
    group: /location
  /geography/glacier:
    description: a glacier
    wikidata: [Q35666]
    refines: [LOC]
    group: /location
  /astral_body:
    description: a planet, moon, star, galaxy or other celestial body
    wikidata: [Q6999, Q634, Q523, Q318, Q8928, Q2537, Q3863]
    refines: [LOC]
    group: /location
  /park:
    description: a park, garden or nature reserve
    wikidata: [Q22698, Q46169, Q179049, Q1107656, Q473972, Q194195]
    refines: [FAC, LOC]
    group: /location
  /building:
    description: a building, such as a hall, museum, church or station
    wikidata: [Q41176, Q33506, Q55488, Q24398318, Q23413, Q12518, Q4989906]
    refines: [FAC]
  /building/airport:
    description: an airport or air base
    wikidata: [Q1248784, Q62447]
  /building/dam:
    description: a dam across a river
    wikidata: [Q12323]
  /building/hospital:
    description: a hospital, clinic or medical centre
    wikidata: [Q16917]
    refines: [FAC, ORG]
  /building/hotel:
    description: a hotel or resort
    wikidata: [Q27686]
    refines: [FAC, ORG]
  /building/library:
    description: a library or archive
    wikidata: [Q7075]
    refines: [FAC, ORG]
  /building/power_station:
    description: a power station or power plant
    wikidata: [Q159719]
  /building/restaurant:
    description: a restaurant, cafe or bar
    wikidata: [Q11707, Q30022, Q18534542]
    refines: [FAC, ORG]
  /building/sports_facility:
    description: a stadium, arena or other sports venue
    wikidata: [Q1076486, Q483110, Q641226]
  /building/theater:
    description: a theater, cinema, opera house or concert hall
    wikidata: [Q24354, Q153562, Q41253, Q1060829]
    refines: [FAC, ORG]
  /product:
    description: a named product or model
    wikidata: [Q2424752, Q10929058]
    refines: [PRODUCT]
  /product/airplane:
    description: an airplane or other aircraft
    wikidata: [Q11436, Q15056993, Q15056995, Q197]
  /product/camera:
    description: a camera
    wikidata: [Q15328, Q20888659, Q20741022]
  /product/car:
    description: a car or other motor vehicle
    wikidata: [Q1420, Q3231690, Q59773381]
  /product/computer:
    description: a computer, laptop or tablet
    wikidata: [Q68, Q155972, Q55990535, Q60484681, Q8076, Q56682555]
  /product/engine_device:
    description: an engine or motor
    wikidata: [Q44167, Q15057020, Q15057021]
  /product/instrument:
    description: a musical instrument
    wikidata: [Q34379, Q110295396]
  /product/mobile_phone:
    description: a mobile phone or smartphone
    wikidata: [Q17517, Q22645, Q19723451]
  /product/ship:
    description: a ship, boat or submarine
    wikidata: [Q11446, Q559026, Q1229765]
  /product/spacecraft:
    description: a spacecraft, satellite or space probe
    wikidata: [Q40218, Q26540, Q26529]
  /product/weapon:
    description: a weapon, such as a gun, missile or tank
    wikidata: [Q728, Q15142894, Q15142889]
  /train:
    description: a train or locomotive
    wikidata: [Q870, Q93301, Q19832486]
    group: /product
  /software:
    description: software, an application or an operating system
    wikidata: [Q7397, Q9135, Q166142]
    group: /product
  /game:
    description: a video game, board game or card game
    wikidata: [Q11410, Q7889, Q7058673, Q131436]
    refines: [PRODUCT, WORK_OF_ART]
    group: /product
  /art:
    description: a painting, sculpture or other work of art
    wikidata: [Q838948, Q3305213, Q860861]
    refines: [WORK_OF_ART]
  /art/film:
    description: a film or movie
    wikidata: [Q11424, Q24856]
  /play:
    description: a stage play, musical or opera
    wikidata: [Q25379, Q2743, Q1344, Q58483083]
    group: /art
  /music:
    description: a song, album or musical composition
    wikidata: [Q482994, Q7366, Q134556, Q2188189, Q105543609, Q207628]
    group: /art
  /written_work:
    description: a book, novel, poem, magazine or journal
    wikidata: [Q47461344, Q571, Q7725634, Q8261, Q41298, Q5633421, Q1004]
    group: /art
  /newspaper:
    description: a newspaper
    wikidata: [Q11032]
    refines: [ORG, WORK_OF_ART]
    group: /art
  /event:
    description: a named event, such as a festival or conference
    wikidata: [Q1656682, Q132241, Q13418847]
    refines: [EVENT]
  /event/attack:
    description: an attack, raid or massacre
    wikidata: [Q1174599, Q3199915, Q21480300]
  /event/election:
    description: an election or referendum
    wikidata: [Q40231, Q43109]
  /event/military_conflict:
    description: a war, battle or other military conflict
    wikidata: [Q198, Q178561, Q350604, Q645883]
  /event/natural_disaster:
    description: an earthquake, hurricane, flood or other natural disaster
    wikidata: [Q8065, Q7944, Q8092, Q8068]
  /event/protest:
    description: a protest, strike or demonstration
    wikidata: [Q273120, Q175331, Q49776, Q124757]
  /event/sports_event:
    description: a sports event, tournament, championship or race
    wikidata: [Q16510064, Q13406554, Q18608583, Q500834, Q27020041, Q159821]
  /event/terrorist_attack:
    description: a terrorist attack or bombing
    wikidata: [Q2223653]
  /time:
    description: a date, day, month, year or time of day
    wikidata: [Q577, Q47018901, Q41825, Q1445650]
    refines: [DATE, TIME]
  /visual_art/color:
    description: a color
    wikidata: [Q1075]
  /award:
    description: an award, prize or medal
    wikidata: [Q618779, Q7191, Q19020]
    refines: [WORK_OF_ART, EVENT]
  /education/educational_degree:
    description: an academic degree
    wikidata: [Q189533]
  /title:
    description: a job title, office or rank
    wikidata: [Q4164871, Q294414, Q56019, Q355567]
  /law:
    description: a law, act, treaty or constitution
    wikidata: [Q7748, Q820655, Q131569, Q7755, Q476068]
    refines: [LAW]
  /people/ethnicity:
    description: an ethnic group or people
    wikidata: [Q41710, Q2472587, Q133311]
    refines: [NORP]
  /language:
    description: a human language
    wikidata: [Q34770, Q1288568, Q33742, Q33384]
    refines: [LANGUAGE]
  /religion/religion:
    description: a religion or religious denomination
    wikidata: [Q9174, Q13414953, Q879146]
    refines: [NORP]
  /god:
    description: a god, goddess or other deity
    wikidata: [Q178885, Q22989102]
  /chemistry:
    description: a chemical element or compound
    wikidata: [Q11173, Q11344, Q79529, Q113145171]
  /biology:
    description: a gene, protein, cell or other biomolecule
    wikidata: [Q7187, Q8054, Q7868, Q206229]
  /medicine/medical_treatment:
    description: a medical treatment, therapy or procedure
    wikidata: [Q179661, Q796194]
  /disease:
    description: a disease or medical disorder
    wikidata: [Q12136, Q112193867, Q18123741]
  /medicine/symptom:
    description: a symptom or medical sign
    wikidata: [Q169872, Q112965645, Q1441305]
  /medicine/drug:
    description: a drug or medication
    wikidata: [Q12140, Q8386]
  /body_part:
    description: a part of the body, such as an organ, bone or muscle
    wikidata: [Q4936952, Q712378, Q112826905]
  /living_thing:
    description: a plant, fungus, microbe or other living thing
    wikidata: [Q16521, Q7239, Q756]
  /livingthing/animal:
    description: an animal, or a species or breed of animal
    wikidata: [Q729, Q38829, Q39367]
  /food:
    description: a food, dish or drink
    wikidata: [Q2095, Q746549, Q40050, Q19861951]
  /internet/website:
    description: a website or online service
    wikidata: [Q35127, Q3220391]
    refines: [ORG, PRODUCT]
  /broadcast_network:
    description: a television or radio network or station
    wikidata: [Q141683, Q1254874, Q15265344, Q14350]
    refines: [ORG]
  /broadcast_program:
    description: a television or radio program or series
    wikidata: [Q15416, Q5398426, Q1555508, Q11578774]
    refines: [WORK_OF_ART]
  /broadcast/tv_channel:
    description: a television channel or station
    wikidata: [Q2001305, Q1616075]
    refines: [ORG]
  /finance/currency:
    description: a currency
    wikidata: [Q8142]
  /finance/stock_exchange:
    description: a stock exchange
    wikidata: [Q11691]
    refines: [ORG]
  /computer/algorithm:
    description: an algorithm
    wikidata: [Q8366]
  /computer/programming_language:
    description: a programming language
    wikidata: [Q9143]
    refines: [PRODUCT]
  /transit:
    description: a public transit system, such as a metro or bus network
    wikidata: [Q5503, Q178512, Q15640053, Q18325841]
    refines: [ORG, FAC]
  /metropolitan_transit/transit_line:
    description: a line of a metro, tram or bus system
    wikidata: [Q15079663, Q15145593, Q3240003]
    refines: [FAC]
