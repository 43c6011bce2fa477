# Questions in the words of SQuADShifts' articles, two in three of them with a false premise or on a detail that is not
# given. They are model-written and model-labelled, in the format of `long.yaml`.
- documents: [{wiki: 0}]
  questions:
    Who is the Catholicos of the Great House of Cilicia?: Aram
    How many primates does the Armenian Apostolic Church presently have?: ""
    Which position is higher than that of the Catholicos in the Armenian Apostolic Church hierarchy?: ""
    During the reign of which Catholicos was the First Council of Dvin assembled?: Babken
    How many nakharars participated in the First Council of Dvin, according to the Book of Epistles?: ""
    In what year did the synod of Armenian, Georgian and Bulgarian bishops assemble at Dvin?: ""
    What car was Archbishop Ktchoyan revealed to drive in 2011?: Bentley
    In which country did Asbarez editor Ara Khachatourian deposit most of a laundered bank loan?: ""
    What unemployment rate in Armenia did Asbarez editor Ara Khachatourian point to?: ""
    Of what disease is Thaddeus said to have cured Abgar V of Edessa?: lepro
    Which apostle converted the brother of king Sanatruk?: ""
    Whose portrait did James the Just bring to Armenia?: ""
- documents: [{wiki: 1}]
  questions:
    What is another name for an initialism, an abbreviation formed from a string of initials?: alphabetism
    Which dictionaries give NATO, scuba and radar as examples of initialisms?: ""
    On what does the distinction between an initialism and an alphabetism hinge?: ""
    For maintaining which distinction does standard English orthography reserve capitals?: common.*proper|proper.*common
    Which font is considered necessary for the initial letters of an acronym's expansion?: ""
    What percentage of professional editors case-fold acronym expansions when editing manuscripts?: ""
    What does the abbreviation GoF stand for?: Gang of (Four|4)
    What does the abbreviation 5GL stand for?: ""
    How many letters lie between the initial and the final letter in the numeronym for "localization"?: ""
    From what year does the BBC News official style guide that recommends all-caps acronyms date?: '2003'
    Which newspaper uses cap/lowercase styling for initialisms and reserves all-caps for acronyms pronounced as words?: ""
    From what year does The Guardian's official style guide on acronyms date?: ""
- documents: [{wiki: 2}]
  questions:
    Which regions of the Andes do chinchillas inhabit?: alpine
    Which Andean bird is the smallest of its kind in the Western Hemisphere?: ""
    To which genus do the flamingos of the high Andes belong?: ""
    How many Spaniards were in the army led by Francisco Pizarro that defeated the Incas?: \b180\b
    Who surveyed a large part of the Colombian Andes from 1826 to 1827?: ""
    In what year did the Spanish find Machu Picchu during their conquest?: ""
    In which country's inter-Andean valleys are rainforests and tropical dry forests especially diminished?: Colombia
    In which Andean valleys have rainforests and tropical dry forests greatly expanded?: ""
    Which hyperarid desert does the Andean region pass through south of Cape Horn?: ""
    During which period did the Andes begin to take their present form?: Cretaceous
    In which period did Pangaea begin to come together, before the formation of the Andes?: ""
    Which region of the Andes has had the highest degree of tectonic stress and erosion?: ""
- documents: [{wiki: 3}]
  questions:
    Part of which region became known as "the Slave Coast"?: West(ern)? Africa
    Which alternative source of labour succeeded in providing a sufficient workforce for European colonists in the New World?: ""
    How many native people used as slave labour by Europeans died from overwork?: ""
    In what year did France lose St. Domingue to a slave revolt?: '1791'
    To which country did the least financially profitable West Indian colonies belong in 1800?: ""
    Against whose cheaper sugar did French sugar have to be protected before 1791?: ""
    Who is considered the pioneer of the British slave trade?: Hawkins
    How many guns would African rulers receive for each captive in the triangular trade?: ""
    Which slave-plantation products were shipped from Europe to the Americas on the third part of the triangle?: ""
    In about what year did the First Atlantic system of the slave trade start on a significant scale?: '1502'
    What share of the First Atlantic system's slave trade did Dutch traders account for?: ""
    In what year did Spain come under Portuguese legislation prohibiting it from engaging in the slave trade as a carrier?: ""
- documents: [{wiki: 4}]
  questions:
    Who performed the first studies on cardiovascular health?: Morris
    In which journal were Jerry Morris's first studies on cardiovascular health published?: ""
    How many scientific studies on kidney disease are published on a weekly basis?: ""
    The use of which agents may cause harm in people with pulmonary hypertension with left heart disease?: vasoactive
    Which agents reduce expense for people with pulmonary hypertension with hypoxemic lung diseases?: ""
    How much unnecessary expense do vasoactive agents cause for people with pulmonary hypertension?: ""
    Which type of vitamin B3 may modestly decrease the risk of cardiovascular events in those at high risk?: Niacin
    Which mineral supplement raises blood pressure in a dose dependent manner?: ""
    Which therapy is recommended for patients with ventricular arrhythmia who present with short QT syndrome?: ""
    What percentage of CVD is estimated to be preventable?: \b90\b|ninety
    With which antibiotic should strep throat be treated to decrease the risk of rheumatic heart disease?: ""
    Below what age does the United States Preventive Services Task Force recommend against statins for prevention in women?: ""
- documents: [{wiki: 5}]
  questions:
    On which shoulder do United States Navy flight suits have the flag patch?: \bleft\b
    Who carried the Colors into battle for artillery units in the U.S. Army's early history?: ""
    In what year did the Army adopt the rule of wearing U.S. flag patches on the right shoulder?: ""
    In how many offset horizontal rows are the fifty stars of the American flag arranged?: \b(nine|9)\b
    How many six-pointed stars does the canton of the current American flag bear?: ""
    What do the 13 stripes on the flag of Great Britain represent?: ""
    What grade did Robert G. Heft originally receive for his flag project?: \bB\b
    What was the occupation of flag designer Robert G. Heft's father?: ""
    Where was the 48-star flag flown for the first time ever on Independence Day?: ""
    Which edition of the CAUS Standard Color Reference of America specifies the exact colors of the U.S. flag?: \b(10(th)?|tenth)\b
    In what year were the CIE coordinates for the colors of the 8th edition of the Standard Color Card specified in JOSA?: ""
    What is the perfect way to convert the U.S. flag's cloth colors for printing?: ""
- documents: [{wiki: 6}]
  questions:
    Which company financed and coordinated the Jamestown venture?: Virginia Company|London Company
    Who replaced African slaves as Virginia's main labor force after Bacon's Rebellion?: ""
    In what year did Bacon's Rebellion occur in Georgia?: ""
    In what year did William Penn found the colony of Pennsylvania?: '1682'
    About how many Italians came to live in British North America by 1750?: ""
    What was the combined population of New York, New Jersey and Pennsylvania by 1720?: ""
    What was New England's population in 1725?: 250,?000
    To what age could a 15-year-old girl in New England expect to live in 1700?: ""
    In which New England colonies did subdivided farms become too large for single families?: ""
    About how many slaves were there in the Chesapeake region in 1700?: 9,?600
    How many indentured servants did the first post-colonial Census find?: ""
    What percentage of the total population of Delaware did slaves make up by 1750?: ""
- documents: [{wiki: 7}]
  questions:
    What level does Istanbul's humidity reach most mornings?: \b80\b|eighty
    How many days with fog does Istanbul have between June and August?: ""
    Which months have the lowest concentration of thunderstorms in Istanbul?: ""
    In which decade did Istanbul's population begin to rapidly increase as people migrated from Anatolia?: 1970|\b70s|seventies
    Which city was selected as Turkey's capital to tie the new country closer to its Ottoman history?: ""
    From when did Ankara undergo great structural change, with new public squares, boulevards and avenues?: ""
    Since when has an annual tulip festival been held in Istanbul's Emirgan Park?: '2005'
    How many hectares does Fethi Paşa Korusu in Istanbul cover?: ""
    Within the grounds of which palace was Belgrad Forest originally included?: ""
    What share of all Alevis in Turkey live in Istanbul?: third|1/3|\b33
    What percentage of Sunnis in Turkey follow the Maliki school?: ""
    Which mystic movement was officially banned after the establishment of the Ottoman Empire?: ""
- documents: [{wiki: 8}]
  questions:
    What is it called when other policy innovations produce an unintended decentralization of power and resources?: inadvertent
    In which two countries did central authorities attain greater powers than intended by lower level authorities?: ""
    Who coined the term "silent decentralization"?: ""
    Who wrote with Emmanuelle Auriol about the comparative benefits of decentralization in the setting of standards?: Benaim
    Why do Auriol and Benaim find that private creation of standards is usually worse than government regulation?: ""
    Which companies are averse to compatible standards, in the debate on decentralized standard setting?: ""
    In which area has decentralization been most studied?: government
    Which minorities have demanded a smaller say in local governance under decentralization?: ""
    Which area of decentralization is the topic least studied?: ""
    Which industry is the Cato Institute's prime example of deregulation being offset by more ambitious regulations elsewhere?: electric
    Which industries have been deregulated since the 1970s with the general result of less competition and higher prices?: ""
    What does the Brookings Institution believe deregulation allowed banks to do?: ""
- documents: [{wiki: 9}]
  questions:
    Who decides the outcome of a tied ballot for President of the Australian Senate?: Clerk
    Which section of the Australian Constitution requires that a tied Senate division be resolved in the affirmative?: ""
    In what year did the Clerk of the Australian Senate last decide a tied ballot by drawing lots?: ""
    For how long do bells ring when a division is to be held in the Australian Senate?: \b(four|4)\b
    On which side of the chair do abstaining senators sit during a division in the Australian Senate?: ""
    How many minutes in advance must Australian senators make arrangements to be paired?: ""
    In which chamber of the Australian Parliament is crossing the floor more likely?: ^(?!.*House.*than).*Senate
    Which Australian political party allows conscience votes most rarely?: ""
    What is it called when an Australian party whip votes against the instructions of the President of the Senate?: ""
    Which court did the AEC petition to have the WA Senate election declared void?: High Court|Disputed Returns
    On what date was it announced that a half-Senate election in South Australia would take place on 5 April?: ""
    To which parties did the final recount change the first two predicted WA Senate spots?: ""
- documents: [{wiki: 10}]
  questions:
    How much of the Baltic Sea's surface area is ice-covered at the annual maximum, on the long-term average?: \b45\b|forty.five
    What is the typical ice thickness in the Curonian Lagoon?: ""
    Which Baltic gulf west of Estonia's archipelago stays ice-covered during a typical summer?: ""
    What was the strongest economic force in Northern Europe in the 13th to 17th centuries?: Hansa|Hanseatic
    What was the Baltic Sea referred to as in Poland after Sweden virtually encompassed it?: ""
    Which countries fought wars for Dominium maris baltici in the eleventh century?: ""
    Approximately how many rivers bring the fresh water that builds up the Baltic Sea's salinity gradient?: two.hundred|\b200\b
    Towards which directions does the Baltic Sea's oxygen content steadily decrease?: ""
    How many fresh water species live in the northern part of the Gulf of Bothnia?: ""
    Which country gained most of the southern shore of the Baltic after 1945?: Poland
    Which isles was the Swedish navy prepared to invade had war broken out between NATO and the Warsaw Pact?: ""
    Which population was expelled from all areas west of the Oder-Neisse line after 1945?: ""
- documents: [{wiki: 11}]
  questions:
    In which department was the Federal Insurance Office created?: Treasury
    Which title of the Dodd-Frank Act established the Financial Stability Oversight Council?: ""
    Which act did Congress repeal in 2010 in the most sweeping financial regulation overhaul since the Great Depression?: ""
    What is the ratio of premium paid to maximum loss recoverable commonly called?: rate.on.line
    Which contracts typically have a high ratio of premium paid to maximum loss recoverable, like those used for umbrella insurance?: ""
    In what year did Lloyd's of London begin using the term "rate on line"?: ""
    Who estimated in 2009 that the U.S. insurance industry incurs about $13 billion annually in unnecessary regulatory costs?: McKinsey
    In which decade did a wave of insurance company mergers spark renewed interest in federal insurance regulation?: ""
    How many states enacted the NAIC's model reforms on risk-based capital requirements?: ""
    Which test do many insurers and reinsurers still apply as a benchmark for risk transfer testing?: 10/10|10.10|(10|ten) ?(percent|%) chance
    What is the name of the SEC official who opined that a 10 percent chance of a 10 percent loss was sufficient?: ""
    How does SAP 62 define the term "significant"?: ""
- documents: [{wiki: 12}]
  questions:
    What is the property that there is a unique parse tree for each first-order formula known as?: unique readability
    What do some authors use instead of commas in first-order formulas?: ""
    Who gave the first proof of unique readability of first-order formulas?: ""
    Interactions between which variables make limitations on the substitution rule necessary?: free.*bound|bound.*free
    Which rule of inference in first-order logic is entirely semantic?: ""
    Which limitations on the substitution rule may be ignored while preserving the correctness of derivations?: ""
    To what can many-sorted first-order logic be reduced when there are only finitely many sorts?: single.sorted
    What do the binary predicates introduced for each sort partition when many-sorted logic is reduced?: ""
    To what can many-sorted first-order logic be reduced when there are infinitely many sorts?: ""
    What is the interpretation of an n-ary predicate symbol in first-order logic?: tuples
    In the example interpretation I(P) as a set of pairs of integers, which predicate is true if its first argument is greater than the second?: ""
    What set of integers is given as an example interpretation of a ternary predicate symbol P?: ""
- documents: [{wiki: 13}]
  questions:
    What did NHL owners insist on the players accepting in 2004?: salary cap
    In which season did the NHL resume play after the players won the battle against a salary cap?: ""
    On what date did the NHL's collective bargaining agreement with its referees end in 2012?: ""
    Where was IJscolf popular between the Middle Ages and the Dutch Golden Age?: Low Countries|Netherlands
    What was the wooden curved bat used in the Norse game knattleikr called?: ""
    In what year did William Pierre Le Cocq write a letter about hockey in Dublin?: ""
    Who is credited with being the father of hockey in the United States?: Chace
    By what score did Yale beat Harvard in the first collegiate hockey match in the United States?: ""
    In what year was the first ice polo league in the U.S. formed?: ""
    Who wrote the 1773 book Juvenile Sports and Pastimes, the first known mention of hockey?: Johnson|Michel Angelo
    In what year did John Strype translate King Edward III's proclamation into French?: ""
    What was the title of chapter XII of Juvenile Sports and Pastimes?: ""
