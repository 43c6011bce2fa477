# Wordings of older translations of epic poetry, added to the general vocabulary.
relations:
  KILL:
    wordings:
      - destroy
      - fell
      - fell the head of
      - lop off the head of
      - despatch to heaven
      - despatch to the abode
      - despatch to the other world
      - dispatch to the abode
      - send to the other world
    nouns: [destruction]
    roles: [destroyer]
  APPOINT:
    wordings: [install]
    nouns: [installation]
  APPOINTED_AS:
    wordings: [be installed]
  DEATH:
    wordings: [be felled]
    nouns: [fall]
