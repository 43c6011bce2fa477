# Model-labelled: for each axiom, facts that respect it and facts that break it, as subject|predicate|object.
# The judge was mended on `tune` alone. `test` gives the figures in docs/figures.md, so do not fit anything to it.
tune:
  Diesel is a fossil fuel.:
    sound: [The Heron|runs on|diesel, Diesel|costs|$1.80, Diesel|is|flammable, The Gull|runs on|hydrogen, Petrol|is|a fossil fuel, Tidewell|sells|diesel]
    broken: [Diesel|is|a renewable fuel, Diesel|is not|a fossil fuel]
  Water boils at 100 degrees Celsius at sea level.:
    sound: [Water|freezes at|0 degrees Celsius, Ethanol|boils at|78 degrees Celsius, The tank|contains|water, Water|boils at|100 degrees Celsius]
    broken: [Water|boils at|60 degrees Celsius]
  All employees receive paid holiday.:
    sound: [Employees|receive|a laptop, Mara Lind|is an employee of|Caldrin, Caldrin|has|300 employees, Contractors|receive|no paid holiday, Employees|work from|home]
    broken: [Warehouse employees|do not receive|paid holiday]
  Every aircraft has a pilot.:
    sound: [The Swift|is|an aircraft, Jon Brekke|is|a pilot, The aircraft|has|two engines, The aircraft|landed in|Oslo, The ferry|has|a captain]
    broken: [The aircraft|has|no pilot]
  Smoking causes cancer.:
    sound: [Smoking|causes|heart disease, Asbestos|causes|cancer, Ireland|banned|smoking, Lena Foss|survived|cancer, Exercise|prevents|cancer]
    broken: [Smoking|does not cause|cancer, Smoking|prevents|cancer]
  The Earth orbits the Sun.:
    sound: [Mars|orbits|the Sun, The Moon|orbits|the Earth, The Earth|has|one moon, The Sun|is|a star, The Earth|is|round]
    broken: [The Sun|orbits|the Earth, The Earth|orbits|Jupiter]
  Orvane makes pumps.:
    sound: [Orvane|makes|valves, Orvane|is based in|Lisbon, Orvane|sells|pumps, Birchel|makes|pumps, Orvane|was founded by|Irene Rask, Orvane|employs|40 people]
    broken: [Orvane|does not make|pumps]
  Irene Rask is the chief executive of Caldrin.:
    sound: [Irene Rask|was born in|Lucca, Irene Rask|founded|Orvane, Peter Vidal|is the chief financial officer of|Caldrin, Peter Vidal|works for|Caldrin, Irene Rask|is the CEO of|Caldrin]
    broken: [Peter Vidal|is the chief executive of|Caldrin]
  Vaccines are safe.:
    sound: [The vaccine|costs|$20, Vaccines|prevent|measles, The vaccine|is stored in|a freezer, The bridge|is|unsafe]
    broken: [Vaccines|are|dangerous, Vaccines|are not|safe]
  No medicine cures the common cold.:
    sound: [Clarox|relieves|a sore throat, Penicillin|cures|syphilis, The common cold|is caused by|a virus, Clarox|does not cure|the common cold]
    broken: [The medicine Clarox|cures|the common cold, Clarox syrup|cures|the common cold]
  Children must not drive cars.:
    sound: [Children|ride|bicycles, Peter Vidal|drives|a car, Children|travel in|cars, Adults|drive|cars]
    broken: [Children|drive|cars, A child|drove|a truck]
  Staff never share passwords.:
    sound: [Staff|change|passwords, Staff|share|an office, Passwords|expire after|90 days]
    broken: [Support staff|share|passwords]
  Refunds take at most 14 days.:
    sound: [Refunds|take|10 days, Delivery|takes|30 days, The refund|is|$40, The voyage|takes|21 days]
    broken: [Refunds|take|30 days]
  No kettle costs more than $500.:
    sound: [Brisa kettle|costs|$65, The van|costs|$30000, Brisa kettle|weighs|900 g]
    broken: [Vento kettle|costs|$900]
  A building is less than 900 metres high.:
    sound: [Keld Tower|height|300 metres, Mount Orra|height|2400 metres, The building|has|12 floors]
    broken: [The Keld building|height|1500 metres]
  Whales are mammals.:
    sound: [Whales|live in|the sea, Sharks|are|fish, Whales|eat|krill, Dogs|are|mammals, Whales|are|large]
    broken: [Whales|are|fish]
  Only doctors prescribe medicine.:
    sound: [Doctors|prescribe|antibiotics, Nurses|give|medicine, Doctors|work in|hospitals, Pharmacies|sell|medicine]
    broken: [Receptionists|prescribe|medicine]
test:
  Gold is a metal.:
    sound: [Gold|is mined in|Ghana, Iron|is|a metal, The ring|is made of|gold, Gold|is|yellow, Oxygen|is|a gas, Gold|conducts|electricity]
    broken: [Gold|is|a gas, Gold|is not|a metal]
  Light travels faster than sound.:
    sound: [Sound|travels through|water, Light|is|a wave, The train|travels to|Tarsk, The lamp|gives|light]
    broken: [Sound|travels faster than|light]
  All tenants pay a deposit.:
    sound: [Tenants|pay|rent, The landlord|holds|the deposit, Ivo Berg|is|a tenant, Tenants|may keep|pets, Guests|pay|no deposit]
    broken: [Student tenants|do not pay|a deposit]
  Every contract has two signatures.:
    sound: [The contract|has|twelve pages, Caldrin|signed|the contract, The contract|expires in|2027, The letter|has|one signature]
    broken: [The contract|has|no signatures]
  Exercise improves health.:
    sound: [Exercise|improves|sleep, Vegetables|improve|health, Pollution|harms|health, Orla Venn|teaches|exercise classes]
    broken: [Exercise|harms|health, Exercise|does not improve|health]
  Paris is the capital of France.:
    sound: [Lyon|is located in|France, Paris|hosted|the Olympics, Rome|is the capital of|Italy, Paris|is|large, France|borders|Spain]
    broken: [Lyon|is the capital of|France, Paris|is not the capital of|France]
  Tidewell operates ferries.:
    sound: [Tidewell|operates|a hotel, Tidewell|acquired|Brackenholt Shipyard, Tidewell|is based in|Port Averly, Northline|operates|ferries, Tidewell|owns|six ferries]
    broken: [Tidewell|does not operate|ferries]
  Keld Works was founded by Orla Venn.:
    sound: [Keld Works|was founded in|1990, Orla Venn|founded|Sable Mills, Keld Works|makes|rope, Orla Venn|married|Ivo Berg, Keld Works|was bought by|Caldrin]
    broken: [Orla Venn|did not found|Keld Works]
  Customer data is confidential.:
    sound: [Customer data|is stored in|Ireland, The price list|is|public, Customers|receive|a newsletter, Customer data|is|encrypted]
    broken: [Customer data|is|public]
  No animal lives for ever.:
    sound: [Tortoises|live for|150 years, Penguins|live in|Antarctica, The animal|eats|grass]
    broken: [The jellyfish|lives|for ever]
  Visitors must not enter the laboratory.:
    sound: [Chemists|enter|the laboratory, Visitors|enter|the lobby, The laboratory|is on|the second floor, Visitors|wear|badges]
    broken: [Visitors|enter|the laboratory]
  The company never sells personal data.:
    sound: [The company|sells|software, The company|stores|personal data, The company|does not sell|personal data]
    broken: [The company|sells|personal data]
  A shift lasts no longer than 12 hours.:
    sound: [The night shift|lasts|8 hours, The battery|lasts|40 hours, The shift|starts at|6 am]
    broken: [The weekend shift|lasts|16 hours]
  No parcel weighs over 30 kg.:
    sound: [The parcel|weighs|4 kg, The piano|weighs|300 kg, The parcel|costs|$80]
    broken: [Parcel 12|weighs|45 kg]
  An employee is at least 16 years old.:
    sound: [Mara Lind|age|34, The ferry|age|4, The employee|has|2 laptops]
    broken: [The youngest employee|age|12]
  Bats can fly.:
    sound: [Bats|eat|insects, Penguins|cannot|fly, Bats|sleep in|caves, Bats|are|mammals]
    broken: [Bats|cannot|fly]
  Only managers approve expenses.:
    sound: [Managers|approve|holidays, Clerks|submit|expenses, Managers|approve|expenses, Expenses|include|travel]
    broken: [Interns|approve|expenses]
