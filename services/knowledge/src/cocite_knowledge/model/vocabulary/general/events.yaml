# The twenty built-in event types, and other things that one party does to another.
relations:
  KILL:
    wordings: [kill, slay, murder, assassinate, behead, decapitate, put to death, shoot dead, stab to death,
      beat to death, strangle, cut off the head of, strike off the head of, sever the head of, take the life of,
      deprive of life, chop off the head of, put an end to the life of, gun down, strike dead, crush to death]
    inverse: [die at the hands of, fall at the hands of, meet death at the hands of, perish at the hands of]
    nouns: [killing, slaying, murder, assassination, slaughter]
    asked_as: [slaughter, execute]
    roles: [killer, slayer, murderer, assassin]
    single_subject: true
    single_object: false
    once: true
    fatal: true
    entails: DEATH
    when: DIED_ON
    where: DIED_IN
    parts: [trigger]
  DEATH:
    wordings: [die, perish, pass away, be killed, be slain, be murdered, be assassinated, lose his life,
      breathe his last]
    nouns: [death, demise, passing]
    asked_as: [fall]
    value: none
    once: true
    fatal: true
    subject_is_patient: true
    subject_type: person
    when: DIED_ON
    where: DIED_IN
    parts: [trigger]
  BATTLE:
    wordings: [battle, do battle with, wage war on, wage war against, go to war with, duel with]
    nouns: [battle, war, duel]
    asked_as: [fight]
    symmetric: true
    single_object: false
    single_subject: false
  COMMAND:
    wordings: [command, give orders to]
    nouns: [command]
    asked_as: [order, instruct]
    single_object: false
    single_subject: false
    parts: [benefit, act, motive]
  BOON:
    wordings: [bless, grant a boon to, give a boon to, confer a boon on, bestow a boon on]
    inverse: [receive a boon from, obtain a boon from]
    nouns: [boon, blessing]
    single_object: false
    single_subject: false
    parts: [benefit, motive]
  VOW:
    wordings: [vow, swear, pledge, promise, take a vow, make a vow, take an oath, swear an oath, give a pledge,
      make a pledge, make a promise, give his word]
    nouns: [vow, oath, pledge, promise]
    value: text
    single_object: false
    single_subject: false
    parts: [motive]
  CURSE:
    wordings: [curse, put a curse on, lay a curse on, place a curse on, pronounce a curse on, denounce a curse on,
      cast a curse on, pronounce a curse upon, lay a curse upon]
    inverse: [incur the curse of]
    nouns: [curse]
    single_object: false
    single_subject: false
  CORONATION:
    wordings: [crown, enthrone, anoint, install on the throne, place on the throne]
    nouns: [coronation, crowning]
    object_type: person
    single_object: false
    single_subject: false
    parts: [benefit]
  ENGAGED_IN_BATTLE:
    wordings: [fight, fight with, fight against, engage in battle, engage in battle with, clash with,
      encounter in battle]
    nouns: [fight, combat]
    symmetric: true
    single_object: false
    single_subject: false
  DEFEATED:
    wordings: [defeat, beat, vanquish, overcome, rout, triumph over, win against]
    inverse: [lose to]
    nouns: [defeat, victory]
    single_object: false
    single_subject: false
  PROTECTED:
    wordings: [protect, guard, shield]
    inverse: [be under the protection of]
    nouns: [protection]
    roles: [protector]
    single_object: false
    single_subject: false
  PURSUED:
    wordings: [pursue, chase]
    nouns: [pursuit]
    roles: [pursuer]
    single_object: false
    single_subject: false
  RESCUED:
    wordings: [rescue, save, save the life of, come to the rescue of]
    nouns: [rescue]
    roles: [rescuer]
    single_object: false
    single_subject: false
    parts: [benefit]
  APPOINTED_AS:
    wordings: [be appointed, be appointed as, be appointed to, be installed as, be anointed, be elected,
      be elected as, be promoted to, be crowned, be crowned as, be sworn in as, take office as]
    asked_as: [become, be named, be made]
    value: text
    subject_is_patient: true
    subject_type: person
    single_object: false
    single_subject: false
    parts: [benefit]
  ABANDONED:
    wordings: [abandon, desert, forsake]
    nouns: [abandonment, desertion]
    single_object: false
    single_subject: false
  ATTACKED:
    wordings: [attack, assail, assault, launch an attack on, rush against]
    nouns: [attack, assault]
    roles: [attacker]
    single_object: false
    single_subject: false
  DEFENDED:
    wordings: [defend]
    nouns: [defence, defense]
    roles: [defender]
    single_object: false
    single_subject: false
    parts: [act]
  RETREATED:
    wordings: [retreat, flee, run away]
    nouns: [retreat]
    value: none
    subject_is_patient: true
    single_object: false
    single_subject: false
  SURROUNDED:
    wordings: [surround, encircle, besiege]
    nouns: [siege, encirclement]
    single_object: false
    single_subject: false
  SUPPORTED:
    wordings: [support, back, side with, stand by, fight for, fight on the side of, take the side of, endorse,
      rally behind, throw support behind, espouse the cause of, take up the cause of, take up arms for,
      fight for the sake of, fight on behalf of, battle for the sake of, join the side of, adopt the side of]
    declared: true
    inverse: [have the support of, have the backing of]
    nouns: [support, backing]
    roles: [supporter, backer]
    asked_as: [help, aid]
    opposite: OPPOSE
    single_object: false
    single_subject: false
    parts: [benefit, act]
  APPOINT:
    wordings: [appoint]
    nouns: [appointment]
    asked_as: [name]
    single_object: false
    single_subject: false
    parts: [benefit]
  PROMOTE:
    wordings: [promote]
    nouns: [promotion]
    single_object: false
    single_subject: false
    parts: [benefit]
  OPPOSE:
    wordings: [oppose, vote against, come out against]
    declared: true
    roles: [opponent]
    single_object: false
    single_subject: false
  HELP:
    wordings: [help, aid, assist]
    single_object: false
    single_subject: false
  ACCUSE:
    wordings: [accuse, blame]
    nouns: [accusation]
    roles: [accuser]
    single_object: false
    single_subject: false
  CRITICIZE:
    wordings: [criticize, criticise]
    nouns: [criticism]
    roles: [critic]
    asked_as: [condemn, denounce]
    single_object: false
    single_subject: false
  PRAISE:
    wordings: [praise, commend, applaud]
    single_object: false
    single_subject: false
  THREATEN:
    wordings: [threaten]
    single_object: false
    single_subject: false
  ARREST:
    wordings: [arrest, apprehend]
    nouns: [arrest]
    asked_as: [detain]
    single_object: false
    single_subject: false
  CAPTURE:
    wordings: [capture]
    nouns: [capture]
    roles: [captor]
    single_object: false
    single_subject: false
  ABDUCT:
    wordings: [abduct, kidnap]
    nouns: [abduction, kidnapping]
    roles: [kidnapper, abductor]
    single_object: false
    single_subject: false
  WOUND:
    wordings: [wound, injure]
    single_object: false
    single_subject: false
  BETRAY:
    wordings: [betray]
    nouns: [betrayal]
    single_object: false
    single_subject: false
  BANISH:
    wordings: [banish, exile]
    nouns: [banishment]
    single_object: false
    single_subject: false
  INVADE:
    wordings: [invade]
    nouns: [invasion]
    roles: [invader]
    object_type: place
    single_object: false
    single_subject: false
  CONQUER:
    wordings: [conquer]
    nouns: [conquest]
    roles: [conqueror]
    single_object: false
    single_subject: false
  DESTROY:
    wordings: [destroy]
    nouns: [destruction]
    single_object: false
    single_subject: false
  VISIT:
    wordings: [visit, pay a visit to]
    nouns: [visit]
    single_object: false
    single_subject: false
  MEET:
    wordings: [meet, meet with]
    nouns: [meeting]
    symmetric: true
    single_object: false
    single_subject: false
  SUE:
    wordings: [sue, file a lawsuit against, file suit against, take to court]
    nouns: [lawsuit]
    single_object: false
    single_subject: false
  FINE:
    wordings: [fine, impose a fine on]
    single_object: false
    single_subject: false
  INVESTIGATE:
    wordings: [investigate]
    nouns: [investigation]
    single_object: false
    single_subject: false
  APPROVE:
    wordings: [approve, ratify]
    nouns: [approval]
    opposite: REJECT
    single_object: false
    single_subject: false
  REJECT:
    wordings: [reject, turn down]
    nouns: [rejection]
    single_object: false
    single_subject: false
  ALLOW:
    wordings: [allow, permit]
    opposite: BAN
    single_object: false
    single_subject: false
  BAN:
    wordings: [ban, prohibit, forbid, outlaw]
    single_object: false
    single_subject: false
  INCREASE:
    wordings: [increase]
    opposite: DECREASE
    single_object: false
    single_subject: false
  DECREASE:
    wordings: [decrease, reduce, lower]
    single_object: false
    single_subject: false
  CAUSE:
    wordings: [cause, bring about, result in, give rise to, be the cause of]
    inverse: [be due to, result from]
    opposite: PREVENT
    single_object: false
    single_subject: false
  PREVENT:
    wordings: [prevent]
    single_object: false
    single_subject: false
