# Places, and those who govern them.
relations:
  LOCATED_IN:
    wordings: [be located in, be located at, be located, be situated in, be situated, lie in, be located on,
      be located within, be situated on]
    attributes: [location]
    single_subject: false
    object_type: place
  PART_OF:
    wordings: [form part of]
    roles: [part]
    single_subject: false
  CAPITAL_OF:
    roles: [capital, capital city]
    single_subject: true
    changes: true
    subject_type: place
    object_type: place
  BORDER:
    wordings: [border, border on, share a border with]
    symmetric: true
    single_object: false
    single_subject: false
    subject_type: place
    object_type: place
  FLOW_THROUGH:
    wordings: [flow through]
    single_object: false
    single_subject: false
    subject_type: place
    object_type: place
  FLOW_INTO:
    wordings: [flow into, empty into, drain into]
    roles: [tributary]
    single_subject: false
    subject_type: place
    object_type: place
  HELD_IN:
    wordings: [be held in, be held at, take place in, take place at]
    attributes: [venue]
    object_type: place
    single_object: false
    single_subject: false
  HELD_ON:
    wordings: [be held in, be held on, take place in, take place on]
    value: date
    single_object: false
    single_subject: false
  COUNTRY:
    attributes: [country]
    single_subject: false
    object_type: place
  CONTINENT:
    attributes: [continent]
    single_object: true
    single_subject: false
    object_type: place
  POPULATION:
    attributes: [population, number of inhabitants]
    value: number
    single_object: true
    single_subject: false
    changes: true
  AREA:
    attributes: [area, total area, surface area]
    value: number
    single_object: true
    single_subject: false
  ELEVATION:
    attributes: [elevation, altitude]
    value: number
    single_object: true
    single_subject: false
  CURRENCY:
    attributes: [currency]
    single_object: true
    single_subject: false
    changes: true
    value: text
  OFFICIAL_LANGUAGE:
    attributes: [official language]
    single_subject: false
    value: text
  MAYOR_OF:
    roles: [mayor]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: place
  GOVERNOR_OF:
    roles: [governor]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
  PRIME_MINISTER_OF:
    roles: [prime minister, premier]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: place
  HEAD_OF_STATE_OF:
    roles: [head of state]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: place
  RULER_OF:
    wordings: [rule, rule over, reign over]
    roles: [ruler, king]
    asked_as: [queen, monarch]
    single_object: false
    single_subject: false
    subject_type: person
