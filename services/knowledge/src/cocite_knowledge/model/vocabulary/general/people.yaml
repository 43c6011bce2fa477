# People: their lives, families and work.
relations:
  BORN_IN:
    wordings: [be born in, be born at, be born, be a native of]
    attributes: [birthplace, birth place, place of birth]
    nouns: [birth]
    asked_as: [come from]
    single_object: true
    single_subject: false
    once: true
    subject_type: person
    object_type: place
    when: BORN_ON
  BORN_ON:
    wordings: [be born on, be born in]
    attributes: [birth date, birthdate, date of birth, year of birth, birth year]
    value: date
    single_object: true
    single_subject: false
    once: true
    subject_type: person
  DIED_IN:
    wordings: [die in, die at, pass away in]
    attributes: [place of death, death place]
    single_object: true
    single_subject: false
    once: true
    subject_type: person
    object_type: place
    when: DIED_ON
  DIED_ON:
    wordings: [die on, die in, pass away on, pass away in]
    attributes: [date of death, death date, year of death]
    value: date
    single_object: true
    single_subject: false
    once: true
    subject_type: person
  BURIED_IN:
    wordings: [be buried in, be buried at, be interred in]
    attributes: [burial place, resting place]
    single_object: true
    single_subject: false
    subject_type: person
    object_type: place
  LIVES_IN:
    wordings: [live in, reside in, dwell in]
    roles: [resident]
    attributes: [residence, place of residence]
    single_object: true
    single_subject: false
    changes: true
    object_type: place
  CITIZEN_OF:
    roles: [citizen]
    attributes: [citizenship, country of citizenship]
    single_subject: false
    subject_type: person
    object_type: place
  NATIONALITY:
    attributes: [nationality]
    single_subject: false
    value: text
    subject_type: person
  OCCUPATION:
    wordings: [work as]
    attributes: [occupation, profession]
    single_object: false
    single_subject: false
    value: text
    subject_type: person
  AGE:
    wordings: [be aged]
    attributes: [age]
    value: number
    single_object: true
    single_subject: false
    changes: true
  MARRIED_TO:
    wordings: [marry, wed, be married to, be wedded to, get married to]
    nouns: [marriage, wedding]
    roles: [spouse, wife, husband]
    symmetric: true
    subject_type: person
    object_type: person
  DIVORCE:
    wordings: [divorce, be divorced from]
    nouns: [divorce]
    symmetric: true
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  FATHER_OF:
    wordings: [beget]
    roles: [father]
    single_subject: true
    single_object: false
    subject_type: person
    object_type: person
  MOTHER_OF:
    wordings: [give birth to]
    roles: [mother]
    single_subject: true
    single_object: false
    subject_type: person
    object_type: person
  CHILD_OF:
    wordings: [be born to]
    roles: [child]
    attributes: [parent]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  SON_OF:
    roles: [son]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  DAUGHTER_OF:
    roles: [daughter]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  BROTHER_OF:
    roles: [brother]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  SISTER_OF:
    roles: [sister]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  SIBLING_OF:
    roles: [sibling]
    symmetric: true
    single_object: false
    single_subject: false
    subject_type: person
    object_type: person
  TEACHER_OF:
    wordings: [tutor, mentor]
    inverse: [study under]
    roles: [teacher, tutor, mentor, preceptor]
    attributes: [pupil, disciple]
    asked_as: [teach]
    single_object: false
    single_subject: false
    subject_type: person
  STUDIED_AT:
    wordings: [study at, be educated at]
    roles: [alumnus, alumna]
    attributes: [alma mater]
    asked_as: [attend, graduate from]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: organization
  GRADUATED_FROM:
    wordings: [graduate from, earn a degree from, earn a doctorate from, receive a degree from,
      receive a doctorate from, obtain a degree from, hold a degree from, hold a doctorate from]
    roles: [graduate]
    single_object: false
    single_subject: false
    subject_type: person
    object_type: organization
    asked_as: [study at, attend]
  WORKS_FOR:
    wordings: [work for, work at, be employed at, teach at]
    inverse: [employ]
    roles: [employee, analyst, engineer, researcher, spokesman, spokeswoman, spokesperson, professor, lecturer,
      scientist, economist, executive, lobbyist, consultant, strategist, reporter, columnist, correspondent, fellow]
    attributes: [employer]
    single_subject: false
    subject_type: person
  MEMBER_OF:
    wordings: [be a member of]
    roles: [member]
    asked_as: [belong to]
    single_object: false
    single_subject: false
    object_kinds: [party, band, group, club]
  HOLDS_OFFICE:
    wordings: [hold the office of]
    attributes: [job title]
    value: text
    changes: true
    subject_type: person
    single_object: false
    single_subject: false
  COMES_FROM:
    wordings: [hail from, originate in]
    asked_as: [come from, be from]
    attributes: [hometown, place of origin]
    object_type: place
    single_object: false
    single_subject: false
  GREW_UP_IN:
    wordings: [grow up in, be raised in]
    subject_type: person
    object_type: place
    single_object: false
    single_subject: false
  REPRESENT:
    wordings: [represent]
    changes: true
    single_object: false
    single_subject: false
  ADVISE:
    wordings: [advise]
    roles: [adviser, advisor, aide]
    single_object: false
    single_subject: false
  TAKE_PART_IN:
    wordings: [take part in, participate in, compete in, compete at]
    roles: [participant]
    single_object: false
    single_subject: false
  NOMINATED_FOR:
    wordings: [be nominated for, be shortlisted for]
    single_object: false
    single_subject: false
  JOIN:
    wordings: [join]
    single_object: false
    single_subject: false
  PLAYS_FOR:
    wordings: [play for, play with, be drafted by, be traded to]
    single_subject: false
    subject_type: person
    object_type: organization
    object_kinds: [team, club]
    roles: [player]
  SUCCEED:
    wordings: [succeed, take over from]
    roles: [successor]
    attributes: [predecessor]
    asked_as: [replace]
  WIN:
    wordings: [win]
    roles: [winner]
    single_object: false
    object_kinds: [award, prize, title, election]
  AWARDED:
    wordings: [be awarded, be honoured with, be honored with]
    attributes: [award]
    single_object: false
    single_subject: false
    asked_as: [win, receive]
    object_kinds: [award, prize, medal]
  RELIGION:
    attributes: [religion]
    single_object: true
    single_subject: false
    value: text
