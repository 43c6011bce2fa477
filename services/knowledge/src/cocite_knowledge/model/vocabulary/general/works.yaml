# Works, products and terms.
relations:
  WRITE:
    wordings: [write, author, pen, co-write]
    object_kinds: [book, novel, play, film, movie]
    roles: [author, writer]
    single_object: false
    subject_type: person
    inverse: [be a book by, be a play by]
  AUTHORS:
    attributes: [authors, author list]
    value: names
    single_object: true
    single_subject: false
  DIRECT:
    wordings: [direct]
    object_kinds: [film, movie]
    roles: [director]
    single_object: false
    subject_type: person
    inverse: [be a film by]
  STAR_IN:
    wordings: [star in, act in]
    subject_kinds: [actor, actress]
    object_kinds: [film, movie]
    inverse: [star]
    roles: [star]
    asked_as: [appear in]
    single_object: false
    single_subject: false
    subject_type: person
  COMPOSE:
    wordings: [compose]
    roles: [composer]
    single_object: false
  PAINT:
    wordings: [paint]
    roles: [painter]
    single_object: false
    subject_type: person
    inverse: [be a painting by]
  PERFORM:
    wordings: [perform, sing]
    roles: [performer]
    single_object: false
    asked_as: [record]
  RECORD:
    wordings: [record]
    inverse: [be a song by, be an album by]
    object_kinds: [song, single, album]
    asked_as: [sing, perform, release]
    single_object: false
    single_subject: false
  SIGNED_TO:
    wordings: [sign with, sign to, be signed to, be signed by]
    attributes: [record label]
    single_object: false
    single_subject: false
  BROADCAST:
    wordings: [broadcast, televise]
    inverse: [air on, be aired on, be broadcast on]
    roles: [broadcaster]
    single_object: false
    single_subject: false
  ADAPTED_FROM:
    wordings: [be adapted from, be an adaptation of]
    single_object: false
    single_subject: false
  ABBREVIATION:
    wordings: [be abbreviated as, be abbreviated to]
    inverse: [stand for, be short for]
    attributes: [abbreviation, acronym]
    value: text
    single_object: false
    single_subject: false
  TRANSLATE:
    wordings: [translate]
    roles: [translator]
    single_object: false
    single_subject: false
  PUBLISH:
    wordings: [publish]
    nouns: [publication]
    roles: [publisher]
    single_object: false
    when: PUBLISHED_ON
  PUBLISHED_ON:
    wordings: [be published in, be published on]
    attributes: [publication date, publication year, date of publication]
    value: date
    single_object: true
    single_subject: false
    once: true
    asked_as: [be released in, come out in]
  PUBLISHED_IN:
    wordings: [be published in]
    single_subject: false
  RELEASE:
    wordings: [release]
    nouns: [release]
    single_object: false
    when: RELEASED_ON
  RELEASED_ON:
    wordings: [be released in, be released on, come out in, premiere in, premiere on, come out on]
    attributes: [release date, release year]
    value: date
    single_object: true
    single_subject: false
    once: true
    asked_as: [be published in]
  RELEASED_IN:
    wordings: [be released in, be released on]
    single_object: false
    single_subject: false
  LAUNCH:
    wordings: [launch]
    nouns: [launch]
    single_object: false
  CREATE:
    wordings: [create]
    nouns: [creation]
    roles: [creator]
    single_object: false
    inverse: [be a work by]
    asked_as: [make]
  INVENT:
    wordings: [invent]
    nouns: [invention]
    roles: [inventor]
    single_object: false
    once: true
  DISCOVER:
    wordings: [discover]
    nouns: [discovery]
    roles: [discoverer]
    single_object: false
    once: true
  DESIGN:
    wordings: [design]
    roles: [designer]
    single_object: false
  DEVELOP:
    wordings: [develop]
    roles: [developer]
    single_object: false
    inverse: [be a game by]
    asked_as: [make, create]
  BUILD:
    wordings: [build, construct, erect]
    nouns: [construction]
    roles: [builder]
    single_object: false
    when: BUILT_ON
  BUILT_ON:
    wordings: [be built in, be constructed in]
    attributes: [year built, construction date]
    value: date
    single_object: true
    single_subject: false
    once: true
  BUILT_IN:
    wordings: [be built in, be constructed in]
    single_subject: false
    object_type: place
  MANUFACTURE:
    wordings: [manufacture]
    roles: [manufacturer, maker]
    asked_as: [make]
    single_object: false
  PRODUCE:
    wordings: [produce, co-produce]
    roles: [producer]
    single_object: false
    asked_as: [make]
  NAMED_AFTER:
    wordings: [be named after, be named for]
    single_subject: false
  GENRE:
    attributes: [genre]
    single_subject: false
    value: text
  LANGUAGE:
    attributes: [language]
    single_subject: false
    value: text
  CONTAIN:
    wordings: [contain]
    single_object: false
    single_subject: false
  PRICE:
    wordings: [cost, be priced at, sell for, retail at, retail for]
    attributes: [price, cost]
    value: money
    single_object: true
    single_subject: false
    changes: true
  FEE:
    attributes: [fee]
    value: money
    single_object: true
    single_subject: false
    changes: true
  SALARY:
    attributes: [salary]
    value: money
    single_object: true
    single_subject: false
    changes: true
  INTEREST_RATE:
    attributes: [interest rate, rate of interest]
    value: number
    single_object: true
    single_subject: false
    changes: true
  VALUE:
    wordings: [stand at]
    asked_as: [be]
    single_object: true
    single_subject: false
    changes: true
  IN_FORCE_FROM:
    wordings: [come into force on, come into force in, enter into force on, enter into force in, take effect on,
      take effect in, come into effect on, come into effect in]
    attributes: [effective date]
    value: date
    single_object: true
    single_subject: false
    once: true
  DEADLINE:
    attributes: [deadline, due date]
    single_object: true
    single_subject: false
    changes: true
  WEIGHT:
    wordings: [weigh]
    attributes: [weight]
    value: number
    single_object: true
    single_subject: false
  HEIGHT:
    attributes: [height]
    value: number
    single_object: true
    single_subject: false
  LENGTH:
    attributes: [length]
    value: number
    single_object: true
    single_subject: false
  WIDTH:
    attributes: [width]
    value: number
    single_object: true
    single_subject: false
  CAPACITY:
    attributes: [capacity]
    value: number
    single_object: true
    single_subject: false
