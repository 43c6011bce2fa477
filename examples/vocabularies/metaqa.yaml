# Films: who made them, and what they are. It adds to the general vocabulary, which already knows that a director
# directs. Wordings with an underscore are how the claims spell them. `value: entity` keeps a title that looks
# like a number or a price a title.
relations:
  DIRECT:
    wordings: [helm]
    inverse: [directed_by]
    roles: [filmmaker, film maker]
    asked_as: [make, shoot]
    value: entity
    subject_kinds: [person]
    object_kinds: [picture, title, work, feature]
    single_subject: false
  WRITE:
    wordings: [script, write the screenplay for, write the screenplay of, write the script for, write the script of,
      write the story for, write the story of, pen the screenplay for, pen the script for, write for]
    inverse: [written_by]
    roles: [screenwriter, scriptwriter, screen writer, script writer, screenplay writer, scenarist,
      author of the screenplay, author of the script, writer of the screenplay, writer of the script,
      creator of the script, creator of the film script, creator of the screenplay]
    value: entity
    subject_kinds: [person]
    object_kinds: [picture, title, work, feature]
    single_subject: false
  STAR_IN:
    wordings: [appear in, play in, perform in, feature in, be cast in, be featured in, have a role in, play a role in,
      have a part in]
    inverse: [starred_actors, feature]
    roles: [actor, actress, cast, cast member, lead, lead actor, main actor, performer, costar]
    asked_as: [star, act, be in, be in the cast of, be among the cast of, be part of the cast of]
    value: entity
    subject_kinds: [person]
    object_kinds: [picture, title, work, feature]
  RELEASED_ON:
    wordings: [release_year, release in, premiere in, debut in, open in, be made in]
    attributes: [year of release, date of release, year, premiere date]
    subject_kinds: [film, movie, picture, title, work, feature]
    # A remake has the title of its original.
    single_object: false
    once: false
  GENRE:
    wordings: [has_genre, fall under, fall into, fall in, belong to, be classified as, be categorized as]
    attributes: [kind, type, sort, category, style]
    subject_kinds: [film, movie, picture, title, work, feature]
    object_kinds: [genre]
    single_object: false
  LANGUAGE:
    wordings: [in_language, be filmed in, be shot in, be made in]
    inverse: [be spoken in, be used in]
    attributes: [main language, primary language, original language, spoken language]
    subject_kinds: [film, movie, picture, title, work, feature]
    object_kinds: [language]
    single_object: false
  has_tags:
    wordings: [be about, be tagged with, be tagged as, be tagged, can be described by, can be described with,
      can be described as, deal with, be associated with, be related to]
    inverse: [describe, apply to, be applicable to, characterize]
    attributes: [tag, topic, theme, subject, term, word, keyword, word describing, describe]
    subject_kinds: [film, movie, picture, title, work, feature]
    object_kinds: [topic]
    value: text
    single_object: false
    single_subject: false
  has_imdb_rating:
    wordings: [be rated, be rated as, be considered]
    attributes: [rating, imdb rating, score, review, opinion]
    subject_kinds: [film, movie, picture, title, work, feature]
    value: text
    single_object: false
    single_subject: false
  has_imdb_votes:
    attributes: [popularity, fame, imdb votes, votes]
    subject_kinds: [film, movie, picture, title, work, feature]
    value: text
    single_object: false
    single_subject: false
