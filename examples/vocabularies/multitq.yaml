# Political events, as the CAMEO code book names them. Each name is a wording by itself, with or without its light verb
# ("Make a visit" is "visit"), and each of its alternatives is one too. `asked_as` adds what else a question may say.
# Any two parties may do any of this to each other, any number of times.
extends: none
relations:
  "Abduct, hijack, or take hostage":
    asked_as: [abduct, kidnap, hijack, take hostage, hold hostage]
    single_object: false
    single_subject: false
  "Accede to demands for change in institutions, regime": {single_object: false, single_subject: false}
  Accede to demands for change in leadership: {single_object: false, single_subject: false}
  Accede to demands for change in policy: {single_object: false, single_subject: false}
  Accede to demands for rights: {single_object: false, single_subject: false}
  Accede to requests or demands for political reform: {single_object: false, single_subject: false}
  Accuse:
    asked_as: [blame, make an accusation against, make allegations against, level accusations at, point the finger at,
      reproach]
    single_object: false
    single_subject: false
  Accuse of aggression: {single_object: false, single_subject: false}
  "Accuse of crime, corruption": {single_object: false, single_subject: false}
  "Accuse of espionage, treason": {single_object: false, single_subject: false}
  Accuse of human rights abuses: {single_object: false, single_subject: false}
  Accuse of war crimes: {single_object: false, single_subject: false}
  Acknowledge or claim responsibility:
    asked_as: [claim responsibility for, admit responsibility for]
    single_object: false
    single_subject: false
  Apologize:
    asked_as: [apologize to, apologise to, make an apology to, say sorry to]
    single_object: false
    single_subject: false
  Appeal for aid: {single_object: false, single_subject: false}
  "Appeal for change in institutions, regime": {single_object: false, single_subject: false}
  Appeal for change in leadership: {single_object: false, single_subject: false}
  Appeal for de-escalation of military engagement: {single_object: false, single_subject: false}
  "Appeal for diplomatic cooperation (such as policy support)":
    asked_as: [appeal for diplomatic cooperation with, call for diplomatic cooperation with,
      ask for diplomatic cooperation, request diplomatic cooperation from, ask for policy support]
    single_object: false
    single_subject: false
  Appeal for easing of administrative sanctions: {single_object: false, single_subject: false}
  "Appeal for easing of economic sanctions, boycott, or embargo": {single_object: false, single_subject: false}
  Appeal for easing of political dissent: {single_object: false, single_subject: false}
  Appeal for economic aid: {single_object: false, single_subject: false}
  Appeal for economic cooperation: {single_object: false, single_subject: false}
  Appeal for humanitarian aid: {single_object: false, single_subject: false}
  Appeal for intelligence: {single_object: false, single_subject: false}
  Appeal for judicial cooperation: {single_object: false, single_subject: false}
  Appeal for material cooperation: {single_object: false, single_subject: false}
  Appeal for military aid: {single_object: false, single_subject: false}
  Appeal for military cooperation: {single_object: false, single_subject: false}
  Appeal for military protection or peacekeeping: {single_object: false, single_subject: false}
  Appeal for policy change: {single_object: false, single_subject: false}
  Appeal for political reform: {single_object: false, single_subject: false}
  Appeal for release of persons or property: {single_object: false, single_subject: false}
  Appeal for rights: {single_object: false, single_subject: false}
  "Appeal for target to allow international involvement (non-mediation)":
    single_object: false
    single_subject: false
  Appeal to engage in or accept mediation: {single_object: false, single_subject: false}
  Appeal to others to meet or negotiate: {single_object: false, single_subject: false}
  Appeal to others to settle dispute: {single_object: false, single_subject: false}
  Appeal to yield: {single_object: false, single_subject: false}
  "Arrest, detain, or charge with legal action":
    asked_as: [arrest, detain, charge, prosecute, indict, jail, imprison, take into custody, arrest or detain,
      take legal action against, bring charges against]
    single_object: false
    single_subject: false
  Assassinate: {single_object: false, single_subject: false}
  Attempt to assassinate: {single_object: false, single_subject: false}
  Ban political parties or politicians: {single_object: false, single_subject: false}
  Bring lawsuit against:
    asked_as: [sue, file a lawsuit against, take to court]
    single_object: false
    single_subject: false
  Carry out roadside bombing: {single_object: false, single_subject: false}
  Carry out suicide bombing: {single_object: false, single_subject: false}
  Coerce:
    asked_as: [pressure, put pressure on, force]
    single_object: false
    single_subject: false
  Complain officially:
    asked_as: [complain about, complain to, lodge a complaint against, file a complaint against,
      officially complain about]
    single_object: false
    single_subject: false
  Conduct hunger strike: {single_object: false, single_subject: false}
  Conduct strike or boycott: {single_object: false, single_subject: false}
  "Conduct suicide, car, or other non-military bombing":
    asked_as: [bomb, carry out a bombing against]
    single_object: false
    single_subject: false
  Confiscate property:
    asked_as: [confiscate the property of, seize the property of, seize the assets of, confiscate from]
    single_object: false
    single_subject: false
  Consider policy option: {single_object: false, single_subject: false}
  Consult:
    asked_as: [consult with, hold consultations with, confer with, meet, meet with, hold a meeting with, talk to,
      hold discussions with, discuss with]
    single_object: false
    single_subject: false
  Cooperate economically:
    asked_as: [have economic cooperation with, establish economic cooperation with, trade with]
    single_object: false
    single_subject: false
  Cooperate militarily:
    asked_as: [have military cooperation with, establish military cooperation with]
    single_object: false
    single_subject: false
  Criticize or denounce:
    asked_as: [criticize, criticise, denounce, condemn, decry, censure, slam, rebuke, give criticism to,
      give a condemnation to, give a denunciation to, criticize and denounce, criticise or denounce]
    single_object: false
    single_subject: false
  "Declare truce, ceasefire":
    asked_as: [declare a truce with, declare a ceasefire with]
    single_object: false
    single_subject: false
  Decline comment:
    asked_as: [decline to comment on, refuse to comment on]
    single_object: false
    single_subject: false
  Defend verbally:
    asked_as: [defend, verbally defend, speak up for]
    single_object: false
    single_subject: false
  "Defy norms, law": {single_object: false, single_subject: false}
  Demand:
    asked_as: [make a demand on, make demands of, demand from, demand something from, require]
    single_object: false
    single_subject: false
  "Demand change in institutions, regime": {single_object: false, single_subject: false}
  Demand change in leadership: {single_object: false, single_subject: false}
  Demand de-escalation of military engagement: {single_object: false, single_subject: false}
  "Demand diplomatic cooperation (such as policy support)": {single_object: false, single_subject: false}
  Demand easing of administrative sanctions: {single_object: false, single_subject: false}
  Demand economic aid: {single_object: false, single_subject: false}
  Demand economic cooperation: {single_object: false, single_subject: false}
  Demand humanitarian aid: {single_object: false, single_subject: false}
  Demand intelligence cooperation: {single_object: false, single_subject: false}
  Demand judicial cooperation: {single_object: false, single_subject: false}
  Demand material aid: {single_object: false, single_subject: false}
  Demand material cooperation: {single_object: false, single_subject: false}
  Demand mediation: {single_object: false, single_subject: false}
  "Demand meeting, negotiation": {single_object: false, single_subject: false}
  Demand military aid: {single_object: false, single_subject: false}
  Demand policy change: {single_object: false, single_subject: false}
  Demand political reform: {single_object: false, single_subject: false}
  Demand release of persons or property: {single_object: false, single_subject: false}
  Demand rights: {single_object: false, single_subject: false}
  Demand settling of dispute: {single_object: false, single_subject: false}
  Demand that target yields: {single_object: false, single_subject: false}
  Demobilize armed forces: {single_object: false, single_subject: false}
  Demonstrate for leadership change: {single_object: false, single_subject: false}
  Demonstrate for policy change: {single_object: false, single_subject: false}
  Demonstrate military or police power: {single_object: false, single_subject: false}
  Demonstrate or rally:
    asked_as: [demonstrate against, rally against, protest against, protest, hold a demonstration against,
      march against]
    single_object: false
    single_subject: false
  Deny responsibility:
    asked_as: [deny responsibility for, deny involvement with]
    single_object: false
    single_subject: false
  Destroy property: {single_object: false, single_subject: false}
  Detonate nuclear weapons: {single_object: false, single_subject: false}
  Discuss by telephone:
    asked_as: [have a telephone conversation with, have a phone conversation with, have a telephone call with,
      have a phone call with, have a telephone discussion with, have a call with, speak by phone with,
      speak by telephone with, talk by phone with, talk by telephone with, discuss by phone with,
      communicate by telephone with, telephone, phone, call]
    single_object: false
    single_subject: false
  Ease administrative sanctions:
    asked_as: [lift administrative sanctions on, relax administrative sanctions on]
    single_object: false
    single_subject: false
  Ease ban on political parties or politicians: {single_object: false, single_subject: false}
  Ease curfew: {single_object: false, single_subject: false}
  "Ease economic sanctions, boycott, embargo":
    asked_as: [lift sanctions on, ease sanctions on, lift the embargo on]
    single_object: false
    single_subject: false
  Ease military blockade: {single_object: false, single_subject: false}
  Ease political dissent: {single_object: false, single_subject: false}
  Ease restrictions on political freedoms: {single_object: false, single_subject: false}
  Ease state of emergency or martial law: {single_object: false, single_subject: false}
  Employ aerial weapons:
    asked_as: [use aerial weapons against, attack with aerial weapons, attack from the air, launch air strikes on]
    single_object: false
    single_subject: false
  Engage in diplomatic cooperation:
    asked_as: [cooperate diplomatically with, have diplomatic cooperation with, establish diplomatic cooperation with,
      participate in diplomatic cooperation with, carry out diplomatic cooperation with, cooperate with, work with,
      collaborate with]
    single_object: false
    single_subject: false
  Engage in ethnic cleansing: {single_object: false, single_subject: false}
  Engage in judicial cooperation: {single_object: false, single_subject: false}
  Engage in mass expulsion: {single_object: false, single_subject: false}
  Engage in mass killings: {single_object: false, single_subject: false}
  Engage in material cooperation: {single_object: false, single_subject: false}
  Engage in negotiation:
    asked_as: [negotiate with, hold talks with, hold negotiations with, be involved in negotiations with,
      be involved in the negotiations of, participate in negotiations with, take part in negotiations with,
      enter into negotiations with, bargain with, start negotiations with]
    single_object: false
    single_subject: false
  Engage in political dissent: {single_object: false, single_subject: false}
  Engage in symbolic act:
    asked_as: [make a symbolic gesture to, perform a symbolic act for, take symbolic action towards]
    single_object: false
    single_subject: false
  Engage in violent protest for leadership change: {single_object: false, single_subject: false}
  Expel or deport individuals:
    asked_as: [expel, deport]
    single_object: false
    single_subject: false
  Expel or withdraw: {single_object: false, single_subject: false}
  Expel or withdraw peacekeepers: {single_object: false, single_subject: false}
  Express accord:
    asked_as: [agree with, express agreement with]
    single_object: false
    single_subject: false
  Express intent to accept mediation: {single_object: false, single_subject: false}
  "Express intent to allow international involvement (non-mediation)": {single_object: false, single_subject: false}
  "Express intent to change institutions, regime": {single_object: false, single_subject: false}
  Express intent to change leadership: {single_object: false, single_subject: false}
  Express intent to change policy: {single_object: false, single_subject: false}
  Express intent to cooperate:
    asked_as: [want to cooperate with, want to work with, want to work together with, want to collaborate with,
      want to partner with, express cooperation to, offer cooperation to, offer to cooperate with,
      seek cooperation with, seek to cooperate with, agree to cooperate with, promise to cooperate with,
      propose cooperation with, be willing to cooperate with, be interested in cooperating with,
      be interested in working with]
    single_object: false
    single_subject: false
  Express intent to cooperate economically:
    asked_as: [want to have economic cooperation with, offer economic cooperation to, seek economic cooperation with]
    single_object: false
    single_subject: false
  Express intent to cooperate militarily: {single_object: false, single_subject: false}
  Express intent to cooperate on intelligence: {single_object: false, single_subject: false}
  Express intent to cooperate on judicial matters: {single_object: false, single_subject: false}
  Express intent to de-escalate military engagement: {single_object: false, single_subject: false}
  Express intent to ease administrative sanctions: {single_object: false, single_subject: false}
  "Express intent to ease economic sanctions, boycott, or embargo": {single_object: false, single_subject: false}
  "Express intent to engage in diplomatic cooperation (such as policy support)":
    asked_as: [want to engage in diplomatic cooperation with, want to cooperate diplomatically with,
      want to carry out diplomatic cooperation with, want to develop diplomatic cooperation with,
      want to start diplomatic cooperation with, want to establish diplomatic relations with,
      offer diplomatic cooperation to, seek diplomatic cooperation with, be interested in diplomatic cooperation with,
      be willing to cooperate diplomatically with]
    single_object: false
    single_subject: false
  Express intent to engage in material cooperation: {single_object: false, single_subject: false}
  Express intent to institute political reform: {single_object: false, single_subject: false}
  Express intent to mediate: {single_object: false, single_subject: false}
  Express intent to meet or negotiate:
    asked_as: [want to meet with, want to negotiate with, want to visit, want to talk to, want to hold talks with,
      want to hold a meeting with, want to discuss with, want to consult, offer to meet, offer to negotiate with,
      agree to meet, agree to negotiate with, propose a meeting with, propose negotiations with,
      seek negotiations with, seek to meet, seek to negotiate with, be willing to negotiate with, be willing to meet,
      be interested in negotiating with, be interested in meeting]
    single_object: false
    single_subject: false
  Express intent to provide economic aid: {single_object: false, single_subject: false}
  Express intent to provide humanitarian aid: {single_object: false, single_subject: false}
  Express intent to provide material aid: {single_object: false, single_subject: false}
  Express intent to provide military aid: {single_object: false, single_subject: false}
  Express intent to provide military protection or peacekeeping: {single_object: false, single_subject: false}
  Express intent to release persons or property: {single_object: false, single_subject: false}
  Express intent to settle dispute: {single_object: false, single_subject: false}
  Express intent to yield: {single_object: false, single_subject: false}
  fight with artillery and tanks:
    asked_as: [attack with artillery and tanks, attack with artillery, attack with tanks,
      use artillery and tanks against, use artillery and tanks to attack, shell]
    single_object: false
    single_subject: false
  fight with small arms and light weapons:
    asked_as: [attack with small arms and light weapons, attack with small arms, attack with light weapons,
      attack using small arms and light weapons, attack using small arms, fight with small arms,
      fight with light weapons, fight using small arms and light weapons, use small arms and light weapons against,
      use small arms against, use light weapons against, use small arms and light weapons to attack,
      use small arms and light weapons to fight, use small arms to attack, use light weapons to attack,
      make suffer from small arms and light weapons, shoot at, open fire on]
    single_object: false
    single_subject: false
  Forgive:
    asked_as: [pardon]
    single_object: false
    single_subject: false
  Give ultimatum:
    asked_as: [issue an ultimatum to]
    single_object: false
    single_subject: false
  Grant asylum:
    asked_as: [give asylum to, offer asylum to]
    single_object: false
    single_subject: false
  Grant diplomatic recognition:
    asked_as: [recognize diplomatically, give diplomatic recognition to, establish diplomatic relations with]
    single_object: false
    single_subject: false
  Halt mediation: {single_object: false, single_subject: false}
  Halt negotiations:
    asked_as: [stop negotiations with, suspend negotiations with, break off talks with, end negotiations with]
    single_object: false
    single_subject: false
  Host a visit:
    asked_as: [host, host a visit from, host a visit by, host the visit of, receive a visit from, receive the visit of,
      receive, welcome, get a visit from, have a visit from, accept a visit from, receive visit]
    single_object: false
    single_subject: false
  Impose administrative sanctions:
    asked_as: [impose administrative sanctions on, penalize, fine]
    single_object: false
    single_subject: false
  "Impose blockade, restrict movement":
    asked_as: [blockade, impose a blockade on, restrict the movement of]
    single_object: false
    single_subject: false
  Impose curfew: {single_object: false, single_subject: false}
  "Impose embargo, boycott, or sanctions":
    asked_as: [impose sanctions on, impose an embargo on, sanction, boycott, embargo]
    single_object: false
    single_subject: false
  Impose restrictions on political freedoms: {single_object: false, single_subject: false}
  Impose state of emergency or martial law: {single_object: false, single_subject: false}
  Increase military alert status: {single_object: false, single_subject: false}
  Increase police alert status: {single_object: false, single_subject: false}
  Investigate:
    asked_as: [probe, look into, inquire into, study, research, examine, launch an investigation into,
      conduct an investigation into, open an investigation into, carry out an investigation into]
    single_object: false
    single_subject: false
  "Investigate crime, corruption": {single_object: false, single_subject: false}
  Investigate human rights abuses: {single_object: false, single_subject: false}
  Investigate war crimes: {single_object: false, single_subject: false}
  Kill by physical assault:
    asked_as: [kill, murder]
    single_object: false
    single_subject: false
  Make a visit:
    asked_as: [visit, pay a visit to, travel to, go to, make a trip to, come to, make an official visit to,
      make a state visit to, go on a visit to]
    single_object: false
    single_subject: false
  Make an appeal or request:
    asked_as: [appeal to, appeal for, ask for, make a request for, make a request to, ask, ask for help from, call on,
      urge, petition, plead with, request from, launch an appeal to, submit a request to, file a request with,
      ask for help, seek help from]
    single_object: false
    single_subject: false
  Make empathetic comment:
    asked_as: [express sympathy for, express empathy for, sympathize with, express condolences to,
      make sympathetic remarks about, make empathetic remarks about]
    single_object: false
    single_subject: false
  Make optimistic comment:
    asked_as: [make optimistic comments about, make optimistic remarks about, make an optimistic statement about,
      make positive remarks about, make positive comments about, speak optimistically about, talk optimistically about,
      comment optimistically on, speak positively about, express optimism about, voice optimism about,
      show optimism about, be optimistic about, express an optimistic view of]
    single_object: false
    single_subject: false
  Make pessimistic comment:
    asked_as: [make pessimistic comments about, make pessimistic remarks about, make a pessimistic statement about,
      make negative remarks about, make negative comments about, make a negative statement about,
      speak pessimistically about, talk pessimistically about, comment pessimistically on, speak negatively about,
      talk negatively about, comment negatively on, express pessimism about, voice pessimism about,
      show pessimism about, be pessimistic about, express a pessimistic view of]
    single_object: false
    single_subject: false
  Make statement:
    asked_as: [make a statement about, comment on, make a comment about, make remarks about, speak about, talk about,
      issue a declaration about, mention]
    single_object: false
    single_subject: false
  Mediate:
    asked_as: [mediate for, mediate with]
    single_object: false
    single_subject: false
  "Meet at a 'third' location":
    asked_as: [meet at a third location, meet in a third country, meet at a neutral location, meet at a third place]
    single_object: false
    single_subject: false
  Mobilize or increase armed forces:
    asked_as: [mobilize troops against, mobilize armed forces against, build up forces against]
    single_object: false
    single_subject: false
  Mobilize or increase police power: {single_object: false, single_subject: false}
  "Obstruct passage, block":
    asked_as: [block, obstruct]
    single_object: false
    single_subject: false
  Occupy territory:
    asked_as: [occupy, occupy the territory of, invade]
    single_object: false
    single_subject: false
  Physically assault:
    asked_as: [assault, beat, physically attack]
    single_object: false
    single_subject: false
  Praise or endorse:
    asked_as: [praise, endorse, commend, compliment, support, approve, approve of, applaud, laud, hail, give praise to,
      express support for, express approval of, express approval for, speak highly of, back, recognize,
      praise and endorse, give a commendation to]
    single_object: false
    single_subject: false
  "Protest violently, riot":
    asked_as: [riot against, protest violently against, violently protest against]
    single_object: false
    single_subject: false
  Provide aid:
    asked_as: [give assistance to, give help to, help, assist, offer aid to, deliver aid to]
    single_object: false
    single_subject: false
  Provide economic aid:
    asked_as: [give economic assistance to, give financial aid to, give financial assistance to,
      give economic support to, offer economic aid to, fund]
    single_object: false
    single_subject: false
  Provide humanitarian aid:
    asked_as: [give humanitarian aid to, give humanitarian assistance to, give humanitarian help to,
      give humanitarian support to, give humanitarian relief to, offer humanitarian aid to,
      offer humanitarian assistance to, deliver humanitarian aid to, supply humanitarian aid to,
      provide humanitarian aid for, send relief to]
    single_object: false
    single_subject: false
  Provide military aid:
    asked_as: [give military assistance to, give military support to, offer military aid to, arm]
    single_object: false
    single_subject: false
  Provide military protection or peacekeeping: {single_object: false, single_subject: false}
  Rally opposition against: {single_object: false, single_subject: false}
  Rally support on behalf of:
    asked_as: [rally support for, campaign for]
    single_object: false
    single_subject: false
  Receive deployment of peacekeepers: {single_object: false, single_subject: false}
  Receive inspectors: {single_object: false, single_subject: false}
  Reduce or break diplomatic relations:
    asked_as: [break off diplomatic relations with, cut diplomatic ties with, sever diplomatic relations with,
      sever ties with]
    single_object: false
    single_subject: false
  Reduce or stop economic assistance: {single_object: false, single_subject: false}
  Reduce or stop humanitarian assistance: {single_object: false, single_subject: false}
  Reduce or stop material aid: {single_object: false, single_subject: false}
  Reduce or stop military assistance: {single_object: false, single_subject: false}
  Reduce relations:
    asked_as: [reduce relations with, downgrade relations with, scale back ties with]
    single_object: false
    single_subject: false
  Refuse to de-escalate military engagement: {single_object: false, single_subject: false}
  Refuse to ease administrative sanctions: {single_object: false, single_subject: false}
  "Refuse to ease economic sanctions, boycott, or embargo": {single_object: false, single_subject: false}
  Refuse to release persons or property: {single_object: false, single_subject: false}
  Refuse to yield: {single_object: false, single_subject: false}
  Reject:
    asked_as: [refuse, decline, turn down, rebuff, dismiss, deny, say no to]
    single_object: false
    single_subject: false
  Reject economic cooperation: {single_object: false, single_subject: false}
  Reject judicial cooperation: {single_object: false, single_subject: false}
  Reject material cooperation: {single_object: false, single_subject: false}
  Reject mediation: {single_object: false, single_subject: false}
  Reject military cooperation: {single_object: false, single_subject: false}
  "Reject plan, agreement to settle dispute": {single_object: false, single_subject: false}
  "Reject proposal to meet, discuss, or negotiate":
    asked_as: [refuse to meet, refuse to negotiate with, refuse to talk to, decline to meet, reject talks with]
    single_object: false
    single_subject: false
  "Reject request for change in institutions, regime": {single_object: false, single_subject: false}
  Reject request for change in leadership: {single_object: false, single_subject: false}
  Reject request for economic aid: {single_object: false, single_subject: false}
  Reject request for humanitarian aid: {single_object: false, single_subject: false}
  Reject request for military protection or peacekeeping: {single_object: false, single_subject: false}
  Reject request for rights: {single_object: false, single_subject: false}
  Reject request or demand for political reform: {single_object: false, single_subject: false}
  Retreat or surrender militarily:
    asked_as: [surrender to, retreat from]
    single_object: false
    single_subject: false
  "Return, release person(s)":
    asked_as: [release, free, set free, release people, release persons, release prisoners, return people to,
      release people from]
    single_object: false
    single_subject: false
  "Return, release property": {single_object: false, single_subject: false}
  Seize or damage property: {single_object: false, single_subject: false}
  Sexually assault: {single_object: false, single_subject: false}
  Share intelligence or information: {single_object: false, single_subject: false}
  Sign formal agreement:
    asked_as: [sign an agreement with, sign a formal agreement with, formally sign an agreement with,
      officially sign an agreement with, sign an official agreement with, sign a treaty with, sign a deal with,
      sign a pact with, sign an accord with, sign a contract with, conclude an agreement with,
      conclude a formal agreement with, reach an agreement with, reach a formal agreement with,
      enter into an agreement with, enter into a formal agreement with, sign with]
    single_object: false
    single_subject: false
  Threaten:
    asked_as: [make a threat against, issue a threat to, intimidate, menace, warn, pose a threat to]
    single_object: false
    single_subject: false
  Threaten non-force: {single_object: false, single_subject: false}
  "Threaten to halt international involvement (non-mediation)": {single_object: false, single_subject: false}
  Threaten to halt mediation: {single_object: false, single_subject: false}
  Threaten to halt negotiations: {single_object: false, single_subject: false}
  Threaten to impose curfew: {single_object: false, single_subject: false}
  Threaten to reduce or break relations: {single_object: false, single_subject: false}
  Threaten to reduce or stop aid: {single_object: false, single_subject: false}
  Threaten with administrative sanctions: {single_object: false, single_subject: false}
  Threaten with military force:
    asked_as: [threaten militarily, make a military threat against, threaten to attack]
    single_object: false
    single_subject: false
  "Threaten with political dissent, protest": {single_object: false, single_subject: false}
  Threaten with repression: {single_object: false, single_subject: false}
  Threaten with restrictions on political freedoms: {single_object: false, single_subject: false}
  "Threaten with sanctions, boycott, embargo": {single_object: false, single_subject: false}
  Torture: {single_object: false, single_subject: false}
  Use as human shield: {single_object: false, single_subject: false}
  "Use chemical, biological, or radiological weapons": {single_object: false, single_subject: false}
  Use conventional military force:
    asked_as: [use conventional military force against, use conventional force against, use military force against,
      use force against, attack with conventional military force, attack with conventional force,
      attack with military force, use conventional military force to attack, use conventional force to attack,
      make suffer from conventional military force, employ conventional military force against,
      deploy conventional military force against, launch a conventional military attack on, attack militarily, attack]
    inverse: [suffer from the conventional military force of]
    single_object: false
    single_subject: false
  Use tactics of violent repression:
    asked_as: [repress, violently repress, crack down on, suppress]
    single_object: false
    single_subject: false
  Use unconventional violence:
    asked_as: [use unconventional violence against, use unconventional force against,
      use unconventional military force against, use violence against, attack with unconventional violence,
      attack with unconventional force, use unconventional violence to attack, use unconventional force to attack,
      make suffer from unconventional violence, commit unconventional violence against]
    inverse: [suffer from the unconventional violence of]
    single_object: false
    single_subject: false
  Veto: {single_object: false, single_subject: false}
  Violate ceasefire: {single_object: false, single_subject: false}
  Yield:
    asked_as: [yield to, give in to, concede to, make concessions to]
    single_object: false
    single_subject: false
