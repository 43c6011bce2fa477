# Wordings of older translations of epic poetry, added to the general vocabulary.
relations:
  KILL:
    wordings: [destroy, fell, despatch to heaven, dispatch to heaven, despatch to the abode, dispatch to the abode]
    nouns: [destruction]
    roles: [destroyer]
  DEATH:
    wordings: [be felled]
    nouns: [fall]
