# Firms and other organizations.
relations:
  ACQUIRE:
    wordings: [acquire, buy, purchase, take over, buy out, snap up]
    inverse: [be sold to]
    nouns: [acquisition, purchase, takeover, buyout]
    object_kinds: [company, firm, business]
    subject_kinds: [company, firm, business]
    roles: [buyer, acquirer, purchaser]
    single_object: false
    parts: [trigger]
  PURCHASE_PRICE:
    wordings: [be acquired for, be bought for, be purchased for, be sold for, be taken over for]
    attributes: [purchase price]
    value: money
    single_object: true
    single_subject: false
  SELL:
    wordings: [sell, sell off, divest]
    nouns: [sale]
    roles: [seller]
    single_object: false
    single_subject: false
  MERGE_WITH:
    wordings: [merge with]
    nouns: [merger]
    symmetric: true
    single_object: false
    single_subject: false
    subject_type: organization
    object_type: organization
  OWN:
    wordings: [own]
    roles: [owner, proprietor]
    single_object: false
    changes: true
  SUBSIDIARY_OF:
    roles: [subsidiary, unit, division]
    attributes: [parent company, parent organization, parent organisation]
    single_object: true
    single_subject: false
    changes: true
    subject_type: organization
    object_type: organization
    asked_as: [be owned by]
  FOUND:
    wordings: [found, establish, set up, co-found]
    nouns: [founding, establishment]
    roles: [founder, co-founder]
    object_kinds: [company, firm, business, organization]
    asked_as: [start, create]
    single_object: false
    single_subject: false
    once: true
    when: FOUNDED_ON
    where: FOUNDED_IN
  FOUNDED_ON:
    wordings: [be founded in, be founded on, be established in, be established on, be set up in, be formed in,
      be formed on, exist from]
    attributes: [founding date, founding year, year founded, date founded, inception]
    value: date
    single_object: true
    single_subject: false
    once: true
  FOUNDED_IN:
    wordings: [be founded in, be established in, be set up in, be formed in]
    attributes: [place of founding]
    single_object: true
    single_subject: false
    once: true
    object_type: place
    when: FOUNDED_ON
  DISSOLVED_ON:
    wordings: [be dissolved in, be dissolved on, be disbanded in, disband in, be abolished in, be abolished on,
      exist until]
    attributes: [date of dissolution]
    value: date
    single_object: true
    single_subject: false
    once: true
  RENAMED:
    wordings: [be renamed, be renamed as, be renamed to, change its name to]
    single_object: false
    single_subject: false
  BASED_IN:
    wordings: [be based in, be based at, be based, be based out of, be headquartered in, be headquartered at,
      be headquartered, have headquarters in, have head office in, move headquarters to]
    attributes: [headquarters, head office, headquarters location]
    asked_as: [be located in, be located]
    single_object: true
    single_subject: false
    changes: true
    object_type: place
  CHIEF_EXECUTIVE_OF:
    roles: [chief executive, chief executive officer, CEO]
    asked_as: [run, lead, head, boss]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  CHIEF_FINANCIAL_OFFICER_OF:
    roles: [chief financial officer, CFO, finance chief]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  CHIEF_TECHNOLOGY_OFFICER_OF:
    roles: [chief technology officer, CTO]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  CHIEF_OPERATING_OFFICER_OF:
    roles: [chief operating officer, COO]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  MANAGING_DIRECTOR_OF:
    roles: [managing director]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  CHAIR_OF:
    wordings: [chair]
    roles: [chair, chairman, chairwoman, chairperson]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
  PRESIDENT_OF:
    roles: [president]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
  LEADER_OF:
    wordings: [lead, head, be in charge of]
    roles: [leader, head]
    single_object: false
    changes: true
  MANAGER_OF:
    wordings: [manage]
    roles: [manager]
    single_object: false
    changes: true
  COACH_OF:
    wordings: [coach]
    roles: [coach, head coach]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
  EXECUTIVE_DIRECTOR_OF:
    roles: [executive director]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
    object_type: organization
  VICE_PRESIDENT_OF:
    roles: [vice president, vice-president, senior vice president, executive vice president]
    changes: true
    subject_type: person
    single_object: false
    single_subject: false
  CHIEF_OF_STAFF_OF:
    roles: [chief of staff]
    single_subject: true
    single_object: false
    changes: true
    subject_type: person
  HIRE:
    wordings: [hire, recruit]
    nouns: [hiring, recruitment]
    single_object: false
    single_subject: false
    object_type: person
    parts: [benefit]
  DISMISS:
    wordings: [dismiss, fire, sack, oust]
    nouns: [dismissal, firing, sacking]
    single_object: false
    single_subject: false
    parts: [trigger]
  RESIGN:
    wordings: [resign, step down, resign from, step down from, resign as, step down as]
    nouns: [resignation]
    subject_is_patient: true
    single_object: false
    single_subject: false
    subject_type: person
    parts: [trigger]
  INVEST_IN:
    wordings: [invest in, invest a sum in, buy a stake in, acquire a stake in, take a stake in]
    nouns: [investment]
    roles: [investor]
    single_object: false
    single_subject: false
  FUND:
    wordings: [fund, finance]
    roles: [funder]
    single_object: false
    single_subject: false
  PARTNER_WITH:
    wordings: [partner with, team up with]
    nouns: [partnership]
    roles: [partner]
    symmetric: true
    single_object: false
    single_subject: false
  COMPETE_WITH:
    wordings: [compete with, compete against]
    roles: [competitor, rival]
    symmetric: true
    single_object: false
    single_subject: false
  SUPPLY:
    wordings: [supply]
    roles: [supplier]
    single_object: false
    single_subject: false
  OPERATE:
    wordings: [operate]
    roles: [operator]
    single_object: false
  REVENUE:
    wordings: [report revenue of, post revenue of]
    attributes: [revenue, turnover, annual revenue]
    value: money
    single_object: true
    single_subject: false
    changes: true
  PROFIT:
    wordings: [report a profit of, post a profit of, make a profit of]
    attributes: [profit]
    value: money
    single_object: true
    single_subject: false
    changes: true
  VALUATION:
    wordings: [be valued at, be worth]
    attributes: [valuation]
    value: money
    single_object: true
    single_subject: false
    changes: true
  BUDGET:
    attributes: [budget]
    value: money
    single_object: true
    single_subject: false
    changes: true
  EMPLOYEE_COUNT:
    attributes: [number of employees, employees, headcount, workforce, employee count, staff count]
    value: number
    single_object: true
    single_subject: false
    changes: true
  INDUSTRY:
    attributes: [industry, sector]
    single_subject: false
    value: text
