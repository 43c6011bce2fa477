# One collection of news, calls, meetings and mail, asked about as a person would. `article` and `summary` name a text of
# SummEdits by its genre and its place among the distinct documents. The other texts and all questions are model-written
# and model-labelled. A question has a pattern for a right value or sentence, or "" if nothing answers it; numbers after
# the pattern are the only documents that answer.
- documents:
    - {article: news 0, title: Activists paint giant Ukrainian flag outside Russian embassy}
    - {summary: news 0}
    - title: Four held after embassy paint stunt
      text: >-
        Scotland Yard detained four campaigners on Thursday after a stretch of Bayswater Road was turned into the colours of Ukraine. The action was the work of Led by Donkeys, best known for its billboards mocking Brexit politicians. Members tipped some 160 litres of yellow paint from wheelbarrows, and passing taxis did the rest. A council crew of six spent three hours hosing the tarmac. The embassy, whose ambassador is Andrei Kelin, did not comment. Two years ago the same group projected a film on to Parliament.
  questions:
    Which group was behind the paint protest at the Russian embassy?: Donkeys
    How many people were arrested over the embassy protest?: four
    How much yellow paint did the activists use?: 1[67]0
    Which street was the Ukrainian flag painted on?: Bayswater
    Where does the name Led by Donkeys come from?: lions|First World War
    How much were the embassy protesters fined?: ""
    Who founded Led by Donkeys?: ""
    Why did activists paint a flag outside the Russian embassy?: support of Ukraine|remind him|anniversary
    How many of those held over the Russian embassy flag stunt were male?: \b(three|3)\b
    How long did it take to wash the paint off the road by the Russian embassy?: \b(three|3) hours
    Who is Moscow's envoy at the London embassy where the flag was painted?: Kelin
    How many council workers cleaned up after Led by Donkeys?: \b(six|6)\b
    Which side of the road got the blue paint in the embassy protest?: westbound
    What offences were the embassy paint activists held for?: criminal damage
    How much did the clean-up of the flag outside the Russian embassy cost?: ""
    What offences were the Russian embassy paint protesters arrested for?: criminal damage|obstructing the highway
    Why was the Led by Donkeys group set up in the first place?: protest Brexit
- documents:
    - {article: news 1, title: Australian admits 1988 killing of American}
    - {summary: news 1}
    - title: Guilty plea in Sydney cliff death
      text: >-
        More than three decades after a young American scholar was found at the foot of North Head, Scott White has admitted his manslaughter. White, 52, will learn his punishment on June 6. The dead man, Scott Johnson, was 27 and close to finishing a doctorate in mathematics. His brother Steve, a technology entrepreneur who lives in Boston, doubled a police reward in 2020. White's barrister, Belinda Rigg, declined to speak outside court.
  questions:
    Who pleaded guilty to killing Scott Johnson?: White
    How old was Scott Johnson when he died?: "27"
    When will Scott White be sentenced?: June 6
    Where does Steve Johnson live?: Boston
    What was Scott Johnson's profession?: mathemat|scholar
    Who is Steve Johnson's wife?: Rosemarie
    How old is Steve Johnson?: ""
    Who is Scott White's lawyer?: Rigg
    Who did White confess to on the phone?: niece
    What did Steve Johnson think of the police work?: thankful|spectacular
    How long a jail term did Scott White originally get for murder?: 12 years
    Which police officer said the Johnson family had been vindicated?: Yeomans
    Where was Scott Johnson born?: Los Angeles
    In what year was Scott Johnson's death first declared a suicide?: '1989'
    How much did Steve Johnson put up for tips about his brother's killing?: 1 million|704,?000
    When are the findings of the New South Wales gay hate crime inquiry due?: June 30|30 June
    Where was Scott Johnson doing his doctorate?: Australian National University|\bANU\b
    What is the name of Scott White's niece?: ""
    What conclusions did the coroners reach about Scott Johnson's death?: taken his own life|could not explain|threatened violence
    Who were the appeal judges that quashed Scott White's conviction?: ""
    Why was Scott White's murder conviction thrown out?: allowed to reverse|reverse his guilty plea
    Why was anti-gay violence so common in Sydney in the late eighties?: AIDS epidemic|hostility and fear|police indifference
- documents:
    - {article: news 2, title: Ozy Media founder arrested}
    - {summary: news 2}
    - title: Start-up boss charged with duping investors
      text: >-
        Federal agents picked up Carlos Watson, a former cable anchor who started Ozy in 2013, at a hotel in Manhattan. His deputy, Samir Rao, has already admitted posing as a YouTube manager on a call with Goldman Sachs. Lanny Breuer, who represents Mr Watson, said that he was shocked. Prosecutors in Brooklyn put the losses in the tens of millions. Mr Watson was freed on a $1 million bond.
  questions:
    Who founded Ozy Media?: Watson
    Who is Carlos Watson's lawyer?: Breuer
    Who pretended to be a YouTube executive?: Rao
    Where was Watson arrested?: Manhattan
    Which bank was Ozy pitching to?: Goldman
    Who is Samir Rao's lawyer?: ""
    How long a sentence did Carlos Watson get?: ""
    Who was Ozy's chief financial officer?: ""
    What did Breon Peace say about Watson?: con man|criminal organization
    Which paper first reported the Ozy guilty pleas?: Journal
    How much was Carlos Watson's bail?: \$?1 million
    What year was Ozy launched?: '2013'
    Which FBI official commented on the Ozy case?: Driscoll
    Which newspaper broke the story of the fake YouTube exec at Ozy?: New York Times
    What was Samir Rao's job at Ozy?: chief operating officer|\bCOO\b
    Who said Watson operated Ozy like a crime ring?: Peace
    How old is Ozy's Carlos Watson?: ""
    Which YouTube executive did Rao pose as?: ""
    What charges does Carlos Watson face?: securities fraud|wire fraud|identity theft
    Which investors lost money in Ozy Media?: ""
    Why did Watson and his Ozy colleagues pose as other media executives?: cover up earlier misrepresentations|infuse money|prop up
- documents:
    - {article: news 3, title: Moderna looks past the pandemic}
    - {summary: news 3}
  questions:
    What was Moderna's revenue in the fourth quarter?: 5\.1
    How much profit did Moderna make for the full year?: 8\.4
    Who runs Moderna?: Bancel
    How much cash does Moderna have?: 18bn
    What vaccine sales does Moderna expect in 2023?: \$5bn
    What was Moderna's revenue in 2019?: ""
    How much profit did Pfizer make in the fourth quarter?: ""
    What's the name of Merck's COVID drug?: Lagevrio|molnupiravir
    Why did sales of Veklury fall?: lower rates
    How much did Spikevax bring in over the whole of 2022?: 18\.4
    How effective was GSK's RSV shot?: 82\.6
    How well did Pfizer's RSV jab work compared with Moderna's, in percent?: 66\.7
    Who said Moderna wants to try its cancer vaccine in more tumour types?: Hoge
    How many projects does Moderna have in its pipeline altogether?: \b48\b
    When did Moderna's melanoma shot get breakthrough status?: 22 February|February 22
    How effective was Moderna's flu shot in its trial?: ""
    Who is Moderna's finance chief?: ""
    Which other drugmakers besides Moderna had record takings from COVID products?: Pfizer|Merck|Gilead
    In which cancers will Moderna and Merck run late-stage studies of their vaccine?: melanoma|lung cancer
    Which countries bought the most Spikevax doses?: ""
    Why did the FDA give Moderna's melanoma vaccine breakthrough status?: 44% lower risk|recurrence or death
    Why is it hard to compare Moderna's RSV shot with GSK's and Pfizer's?: only topline|topline data
- documents:
    - {article: news 4, title: Oman opens its skies to Israeli airlines}
    - {summary: news 4}
  questions:
    Which country has just opened its airspace to El Al?: Oman
    How long is El Al's flight to Bangkok?: 10 hours 45
    When did Saudi Arabia open its airspace to all carriers?: "2022"
    Which airlines does Israel have?: El Al|Israir|Arkia
    How long is El Al's flight to Tokyo?: ""
    Who is the chief executive of El Al?: ""
    Why did Israeli flights to Asia take longer?: banned|roundabout
    Who is the ruler of Oman?: Haitham
    How long does Royal Jordanian take direct from Amman to Bangkok?: (eight|8) hours,? (and )?10
    What year did Netanyahu go to Oman?: '2018'
    Which Gulf airline is El Al sharing a loyalty scheme with?: Etihad
    Who called Oman the final obstacle for Israeli airlines?: Sivarajah
    Who expressed gratitude to the sultan for opening Omani airspace?: Cohen
    How much is an El Al ticket from Tel Aviv to Bangkok?: ""
    Which countries used to keep Israeli airlines out of their airspace?: \bOman\b|Saudi
    Which Israeli politicians welcomed Oman's airspace decision?: Netanyahu|Cohen
    Why does Oman say it opened its airspace?: Chicago Convention|its obligations|non-discrimination
    Why was El Al's Mumbai route put on hold?: ""
- documents:
    - {article: news 5, title: Girl dies of bird flu in Cambodia}
    - {summary: news 5}
    - title: First H5N1 death in nine years
      text: >-
        A child of 11 from Prey Veng has died in Phnom Penh of avian influenza, the government said. Health minister Mam Bunheng urged parents to keep youngsters away from sick chickens. Twelve of her contacts are being tested, and her father, 49, has no symptoms. The virus has killed 458 people around the world since 2003.
  questions:
    How old was the Cambodian girl who died of bird flu?: "11"
    Who is Cambodia's health minister?: Bunheng
    How many people has bird flu killed worldwide?: 45[78]
    Which province was the bird flu victim from?: Prey Veng
    How many H5N1 cases did Cambodia have between 2003 and 2014?: "56"
    What was the name of the girl who died of bird flu?: ""
    How many H5N1 cases has Vietnam had?: ""
    How does the WHO view the risk of bird flu to people?: low|monitored
    When did the Cambodian girl first get sick with bird flu?: 16 February|February 16
    How old is the dad of the Cambodian bird flu victim?: \b49\b
    How many Cambodians died of H5N1 up to 2014?: \b37\b
    How many people close to the Cambodian girl are being checked for bird flu?: twelve|\b12\b
    Where did bird flu first prove dangerous to people?: Hong Kong
    Who told countries to step up monitoring of places where humans and animals mix?: Tedros|Ghebreyesus
    How old is the mother of the girl who died of H5N1?: ""
    What symptoms did the Cambodian girl with bird flu have?: fever|coughing|throat pain
    Why are children especially at risk from bird flu in Cambodia?: collecting eggs|playing with birds|cleaning their cages
- documents:
    - {article: news 6, title: Lordstown halts its electric pickup}
    - {summary: news 6}
    - title: Another stumble for Ohio truck maker
      text: >-
        Lordstown has stopped its line and is calling back 19 trucks that could lose power on the road. Its partner Foxconn, which now owns the factory, referred questions to the start-up. Boss Edward Hightower, the third in three years, promised more detail on March 6. Rival Rivian recalled 12,000 vehicles in October. The shares closed 11% lower.
  questions:
    How many trucks is Lordstown recalling?: "19"
    Who is the CEO of Lordstown Motors?: Hightower
    Who builds the Endurance with Lordstown?: Foxconn
    When is Lordstown's next earnings call?: March 6
    How many pickups has Lordstown delivered?: six
    What was the peak price of Lordstown stock?: 31\.80
    How much does the Endurance cost?: ""
    When will Lordstown restart production?: ""
    How many Lightning pickups did Ford recall?: ""
    Why is Lordstown suspending production?: quality issues
    Who sold Lordstown its Ohio factory?: General Motors|\bGM\b
    Who speaks to the press for Lordstown?: Robar
    How many Endurance trucks had been built by early January?: \b31\b(?!\.8)
    How big was Rivian's recall?: 12,?000
    How far down did Lordstown stock finish the day?: \b11 ?(%|per)
    In what year did Lordstown list on the stock market?: '2020'
    How much did Foxconn pay for the Lordstown factory?: ""
    What fixes might Lordstown use for the Endurance's faulty parts?: design modifications|retrofits|software updates
    Which suppliers made the faulty Endurance components?: ""
    Why are 19 Endurance trucks being recalled?: electrical connection|loss of propulsion|lose power
    Why did General Motors sell its Ohio plant to Lordstown?: ""
- documents:
    - {article: news 7, title: Republican delegation visits Kyiv}
    - {summary: news 7}
  questions:
    Who chairs the House Foreign Affairs Committee?: McCaul
    Who is Ukraine's prosecutor general?: Kostin
    Which state is Jim Risch from?: Idaho
    How much new aid did Biden announce in Kyiv?: half-billion
    Who is Ukraine's defence minister?: ""
    What does McCaul think of Biden's visit?: photo op
    Which lawmakers went to Kyiv with McCaul?: Issa|Self|Miller|Ellzey
    Where did McCaul's group see Kostin?: Bucha
    Who urged Biden to give Ukraine fighter jets?: Risch
    Which missile does McCaul most want sent to Ukraine?: ATACMS|Army Tactical
    Which state does Max Miller of the Kyiv delegation represent?: Ohio
    In which building did Biden sit down with Zelenskyy?: Mariinsky
    When will McCaul's committee hold its session on Russian atrocities?: spring
    Which hotel did McCaul's delegation stay at in Kyiv?: ""
    What weapons are in the aid package Biden announced in Kyiv?: howitzers|anti-tank missiles|surveillance radars
    Which Ukrainian officials did McCaul's delegation meet?: Kostin|Zelenskyy|prosecutor general
    Why did McCaul's group travel to Ukraine?: first-hand|oversight|better insight
- documents:
    - {article: news 8, title: Pool hall gunman shot dead}
    - {summary: news 8}
  questions:
    How many people were killed in the Brazil pool hall?: seven
    How much money did the gunman lose at pool?: 4,000|640
    Who owned the pool hall in Sinop?: Maciel|Andrade
    Who killed Ezequias Souza Ribeiro?: police
    Who surrendered to the police in Brazil?: Oliveira|Edgar|accomplice
    How old is Braulio Junqueira?: ""
    Who was the youngest person killed in the Brazilian pool bar shooting?: Larissa|Almeida
    How old is the pool hall gunman who gave himself up?: \b30\b
    Which victim of the Sinop shooting died later in hospital?: Elizeu|Santos da Silva
    Near which city did police track down Ezequias?: Cuiab
    What had Oliveira, the pool hall shooter, previously been detained for?: domestic violence
    What age was the proprietor of the Sinop pool hall?: \b35\b
    What is the name of the lawyer for the surviving pool hall gunman?: ""
    Who were the victims of the Brazil pool hall shooting?: Larissa|Orisberto|Balbinote|Getulio|Tenorio|Maciel|Elizeu
    What past offences were on Souza's criminal record?: possession of a firearm|gang robbery|assault
    Why did the gunmen open fire in the Sinop bar?: laughed at him|losing two games|humiliation
- documents:
    - {article: news 9, title: EU Commission bans TikTok}
    - {article: news 10, title: European Commission orders staff to drop TikTok}
    - {summary: news 9}
    - {summary: news 10}
    - {article: news 21, title: Canadian party leaders leave TikTok}
    - {summary: news 21}
  questions:
    Who owns TikTok?: ByteDance
    By when must Commission staff delete TikTok?: March 15
    How many people work for the European Commission?: 32,000
    Who is TikTok's chief executive?: Chew
    When does TikTok's boss testify to Congress?: March 23
    How many TikTok followers did Poilievre have?: 236,000
    How many Twitter followers does Singh have?: 593,000
    Who leads the NDP?: Singh
    How many TikTok followers does Trudeau have?: ""
    Who is ByteDance's chief executive?: ""
    How many people work for TikTok?: ""
    How did ByteDance react to the Commission's ban?: disappointed|not happy
    Why did the European Commission ban TikTok?: security|protect data
    What did Singh decide about his TikTok account?: suspend|pause
    How big is Jagmeet Singh's TikTok audience?: 880,?000
    How many people subscribe to Poilievre on YouTube?: 279,?000
    Which Canadian minister unveiled the TikTok ban on government phones?: Fortier
    What's the deadline for getting TikTok off House of Commons phones?: March 3\b|\b3 March
    When does the US federal TikTok ban kick in?: February 27|27 February
    Who said Tory MPs in Canada would all freeze their TikTok accounts?: Skamski
    How many YouTube subscribers has Jagmeet Singh got?: ""
    What is the name of the ByteDance spokesperson who called the EU ban misguided?: ""
    Which Canadian party leaders stepped away from TikTok?: Poilievre|Singh
    Which EU bodies are expected to copy the Commission's TikTok ban?: Council|Parliament
    Which Canadian provinces have banned TikTok?: ""
    Why did Canada pull TikTok from government phones?: cybersecurity concerns|threats to privacy and security
    Why did Trudeau never open a TikTok account?: ""
- documents:
    - {article: news 11, title: FDA drafts label rules for plant milks}
    - {summary: news 11}
  questions:
    Who heads the FDA's food safety center?: Mayne
    Which agency proposed guidelines for plant-based milk labels?: FDA|Drug Admin
    When do the plant milk labelling rules take effect?: ""
    Why did the FDA draft guidance on plant milk?: availability
    What day did the FDA publish its plant milk proposal?: Wednesday
    What year was the study showing shoppers know plant milks aren't dairy?: '2018'
    Which vegan foods are left out of the FDA milk labelling draft?: cheese|yogh?urt
    Who warned parents that plant drinks lack the nutrients of cow's milk?: Mayne
    How long does the public have to comment on the FDA plant milk draft?: ""
    How many people took part in the 2018 plant milk consumer research?: ""
    What plants are milk alternatives made from these days?: \b(?:soy|rice|almond|cashew|coconut|flaxseed|hazelnut|hemp|macadamia|oats|peas|peanut|pecan|quinoa|walnut)
    Which nutrients in dairy do people not get enough of?: protein|calcium|potassium|vitamins? [ABD]\b
    Which products are left out of the FDA's plant milk guidance?: cheese|yogurt
    Which oat milk brands objected to the FDA's draft?: ""
    Why shouldn't companies just label a drink "plant-based milk"?: omits a descriptor|indistinguishable
- documents:
    - {article: news 12, title: Domino's admits pricing error}
    - {summary: news 12}
    - {article: news 17, title: Starbucks puts olive oil in coffee}
    - {summary: news 17}
  questions:
    Who is the boss of Domino's?: Meij
    By how much did Domino's profit drop?: 20 per
    What is Starbucks' olive oil range called?: Oleato
    When did Starbucks first open in Italy?: "2018"
    How many stores does Starbucks have in Italy?: "20"
    How many stores does Starbucks have in Japan?: ""
    Where did Schultz get the idea for olive oil coffee?: Sicily
    How much does an Oleato latte cost?: ""
    Why did Domino's leave Italy?: failing to win|lost its edge
    In which countries did Domino's price rises hit orders hardest?: Japan.*Germany|Germany.*Japan
    Who is in charge of Starbucks?: Schultz
    Where will Starbucks sell its olive oil drinks in spring?: California
    In which city were Starbucks' palms torched?: Milan
    Who said customers were coming back to collect their pizzas in person?: Meij
    By what year had Domino's hoped to have hundreds of Italian outlets?: '2030'
    By what percentage did Domino's stock fall after the results?: ""
    What drinks are in the Starbucks Oleato line?: latte|cold brew|deconstructed
    Which markets get Starbucks' olive oil coffee after Italy?: California|\bUK\b|Japan|Middle East
    In which countries did Domino's price rises hit orders hardest?: Japan|Germany
    Why were Domino's customers ordering less often?: price increases|increase product prices|delivery pricing wrong|upped delivery prices
- documents:
    - {article: news 13, title: What we know about the Ohio derailment}
    - {summary: news 13}
    - title: Town waits for answers after rail crash
      text: >-
        Three weeks after a Norfolk Southern freight left the rails on February 3, people in East Palestine still drink bottled water. Crews vented and set fire to five tankers of vinyl chloride to head off an explosion. Roughly 2,000 residents were told to leave. Governor Mike DeWine visited on Tuesday, and drank from a tap. The town has about 4,700 inhabitants.
  questions:
    Which chemical was burned in East Palestine?: vinyl chloride
    When did the train derail in Ohio?: Feb\w*\.? 3
    How many residents were evacuated from East Palestine?: 1,500|2,000
    Whose train derailed in East Palestine?: Norfolk
    Who is the mayor of East Palestine?: ""
    How many people died in the Ohio derailment?: ""
    What is the population of East Palestine?: 4,?700
    Who sipped the tap water in East Palestine?: DeWine
    How many rail cars of vinyl chloride were deliberately torched?: \b(five|5)\b
    What day did DeWine go to East Palestine?: Tuesday
    Where was the Norfolk Southern train headed when it crashed?: ""
    How much compensation has Norfolk Southern offered East Palestine?: ""
    Which rivers were polluted by the East Palestine derailment?: ""
    Why did crews burn the vinyl chloride in East Palestine?: head off an explosion|an explosion
    Why did the Norfolk Southern train come off the tracks?: ""
- documents:
    - {article: news 14, title: Webb looks into Pandora's Cluster}
    - {article: news 15, title: Webb sees the webs inside spiral galaxies}
    - {summary: news 14}
    - {summary: news 15}
  questions:
    What is the other name of Pandora's Cluster?: Abell
    How long did the UNCOVER team use Webb's camera?: 30 hours
    How many galaxies is PHANGS studying?: "19"
    Where does Adam Leroy teach?: Ohio State
    What does PHANGS stand for?: Physics at High
    How far away is Pandora's Cluster?: ""
    Who leads the UNCOVER program?: ""
    Which galaxies has Webb observed in detail?: M74|NGC|IC 5332
    How many light sources are in Webb's Pandora picture?: 50,?000
    How many shots were combined for the Pandora's Cluster panorama?: \b(four|4)\b
    Which university is Rosolowsky at?: Alberta
    How many of the PHANGS spirals has Webb looked at closely to date?: \b(five|5)\b
    Who said a star's first phase had been hidden by gas and dust?: Leroy
    Which telescope photographed the middle of Pandora's Cluster before Webb?: Hubble
    How many hours did Webb spend on NGC 1433?: ""
    Which telescopes did the PHANGS team use before Webb?: Hubble|Atacama|Very Large Telescope
    Why do the far-off galaxies look like arcs in Webb's Pandora picture?: gravitational lensing|distort the appearance
- documents:
    - {article: news 16, title: Dozens missing in Chinese mine collapse}
    - {summary: news 16}
  questions:
    How many died in the Chinese mine collapse?: two
    Where was the mine that collapsed?: Mongolia|Alxa
    Which company owns the collapsed mine?: ""
    Exactly how many are unaccounted for at the Inner Mongolia mine?: \b57\b
    How many people were pulled from the rubble of the Chinese pit?: \b(three|3)\b
    What day did the Alxa mine cave in?: Wednesday
    Which news outlet said workers were trapped under rubble in Alxa League?: Xinhua
    How many rescuers were sent to the Inner Mongolia mine?: ""
    How deep was the Chinese pit that caved in?: ""
    What are the names of the miners missing in Inner Mongolia?: ""
    Why has China had so many deadly industrial accidents lately?: poor safety training|official corruption|cut corners
    Why did the pit in Alxa League cave in?: ""
- documents:
    - {article: news 18, title: Tate brothers stay in custody}
    - {summary: news 18}
    - title: Influencer loses bid for freedom
      text: >-
        Judges in Bucharest have kept Andrew Tate, 36, behind bars for a further 30 days, along with his younger brother Tristan. Their counsel, Eugen Vidineac, said that he would appeal. The pair were seized on December 29, and police later towed away 15 cars. Two women held with them were sent home with electronic tags.
  questions:
    Who is Andrew Tate's attorney?: Vidineac
    How long was Tate's detention extended for?: 30 (more )?days
    When was Andrew Tate arrested?: Dec\w*\.? 29|end of 2022
    What is the name of Andrew Tate's brother?: Tristan
    How old is Tristan Tate?: ""
    Who was the judge in the Tate case?: ""
    What sport did Andrew Tate compete in?: kickbox
    What did the Romanian court decide about the two women?: house arrest|sent home
    How many vehicles did police confiscate from the Tates?: \b15\b|fifteen
    Who speaks for DIICOT in the Tate case?: Bolla
    On what date was the Tate brothers' appeal rejected?: Feb(\.|ruary)? 1\b|\b1 Feb
    How many alleged victims are there in the Tate trafficking case?: \b(six|6)\b
    What age is Andrew Tate?: \b36\b
    Since when had Romanian investigators been looking into Tate?: April
    Which prison are the Tate brothers in?: ""
    What crimes is Andrew Tate suspected of?: human trafficking|\brape\b|organized crime group
    What makes of car did police take from the Tate brothers?: ""
    Why did the judge keep the Tate brothers locked up?: dangerousness|capacity to identify victims|increased vulnerability
- documents:
    - {article: news 19, title: Asian shares slide on rate fears}
  questions:
    What is New Zealand's interest rate now?: 4\.75
    How far did the Nikkei fall?: 1\.25
    What was the price of Brent crude?: 82\.68
    What was the price of silver?: ""
    How far did the Kospi fall?: ""
    How much did Hong Kong stocks lose in the Asian sell-off on rate fears?: 0\.27
    What was gold trading at when Asian shares slid?: 1,?836
    How big was the New Zealand rate hike?: 50 basis|50 ?bp
    Which firm is Kerry Craig with?: JP ?Morgan
    What is the Bank of Japan's ceiling on ten-year yields?: 0\.5 ?(%|per)
    What did a barrel of American oil cost as Asian markets fell?: 75\.98
    Who is the governor of New Zealand's central bank?: ""
    Which Asian stock indexes fell on Wednesday over rate fears?: Nikkei|Hang Seng|ASX 200|MSCI|China's benchmark
    Why did Asian stocks drop on Wednesday?: surveys of services|lift interest rates|hike rates
    Why did the Bank of Japan announce emergency bond buying?: contain elevated yields|breaching the BOJ|0\.505%
- documents:
    - {article: news 20, title: Mystery illness strikes Iranian schoolgirls}
    - {summary: news 20}
  questions:
    In which city did the Iranian schoolgirls fall ill?: Qom
    Who is Iran's chief prosecutor?: Montazeri
    When was the first incident in Qom?: November
    Who poisoned the schoolgirls?: ""
    What does Montazeri make of the illnesses?: deliberate|intentional
    How many Qom pupils were hospitalised in the most recent episode?: \b15\b|fifteen
    How many girls were taken ill in the original Qom case in November?: \b18\b|eighteen
    Which Iranian MP thought panic might explain the schoolgirls' sickness?: Farahani
    Where does Nafiseh Moradi work?: Zahra
    What odour did the sick boy in Qom notice in class?: rotten fish
    How many pupils turned up at the Qom school of the teacher who spoke to Radio Farda?: \b50\b|fifty
    What is the name of the Qom governor whose office parents picketed?: ""
    What symptoms did the schoolgirls in Qom complain of?: nausea|headaches|coughing|breathing difficulties|palpitations|numbness
    Which lawmakers spoke about the Qom school illnesses?: Zolnour|Farahani
    Why did the Qom teacher who spoke to Radio Farda stay anonymous?: fear of retribution|retribution
- documents:
    - {article: news 22, title: Binance moved customers' collateral}
    - {summary: news 22}
    - title: Exchange denies mixing funds
      text: >-
        Binance has rejected a magazine's finding that it shifted $1.78 billion of backing for its tokens to trading firms. Patrick Hillmann, who heads strategy at the exchange, called the movements routine. The largest share, $1.1 billion, went to Cumberland of Chicago, according to Forbes. Alameda, which has since collapsed, got a far smaller sum. Binance paid a fine of $3.4 million in the Netherlands last year.
  questions:
    How much did Binance move to hedge funds?: 1\.7?8
    How much did Justin Sun receive?: "138"
    How much did Alameda get from Binance?: \$20 m
    How much went to Cumberland?: 1\.1
    Who is Binance's strategy chief?: Hillmann
    Where is Cumberland based?: Chicago
    Where is Amber Group based?: ""
    Who is Binance's chief technology officer?: ""
    Who founded Tron?: Sun
    What sum did Amber Group get out of Binance?: \b43 ?m
    How big was Binance's Dutch penalty?: 3\.4 ?m
    When did Binance begin shifting the stablecoin backing?: 17 August|August 17
    Which publication exposed Binance's collateral transfers?: Forbes
    How long before the assets went back into Binance's peg wallet?: \b(seven|7) days
    Who said Binance keeps ledgers of what it owes its users?: Hillmann
    Who runs Cumberland, the trading firm that got Binance money?: ""
    Who were the recipients of the collateral Binance moved?: Justin Sun|Cumberland|Alameda|Amber Group
    Which firms didn't get back to Forbes about the Binance transfers?: Cumberland|Amber Group
    Why might Binance have sent so much collateral to Cumberland?: convert the stablecoin collateral|increase BUSD's share|its own stablecoin
- documents:
    - {article: news 23, title: Raimondo sets out chip plan}
    - {summary: news 23}
  questions:
    Who is the Commerce Secretary?: Raimondo
    Where did Raimondo give her chips speech?: Georgetown
    How much has Intel said it will invest in the U.S.?: 43\.5
    How much money is Samsung getting?: ""
    What does Intel think of the CHIPS law?: most significant
    How much of the CHIPS money is set aside for R&D?: \b11 billion
    How much private capital does Raimondo want the chip subsidies to attract?: 500 billion
    What share of America's cutting-edge chips comes from TSMC?: \b92\b
    Which IBM executive welcomed the chip plan?: \bGil\b
    Which senator raised the alarm over chipmakers repurchasing shares?: Warren
    What was America's share of chipmaking in 1990?: \b40 ?(%|per)
    Who lobbies Washington for Intel as head of government relations?: Thompson
    How much has Micron pledged for its new US factories?: ""
    Which chipmakers has Biden visited to promote new plants?: \bIntel\b|Micron|IBM|TSMC|Taiwan Semiconductor
    Which chip designers were afraid of missing out on CHIPS money?: Advanced Micro|AMD|Qualcomm|Nvidia
    What historical efforts did Raimondo liken the chip plan to?: land-grant|nuclear security|man on the moon
    Which countries does the US want to overtake in semiconductors?: Taiwan|South Korea|China
    Why is Elizabeth Warren worried about chip firms buying back stock?: undermine the national security|national security goals
- documents:
    - {article: news 24, title: Australia to manage drone traffic from 2025}
    - {summary: news 24}
  questions:
    When will Australia deploy its drone traffic system?: "2025"
    Who is in charge of the FIMS initiative?: Meares|Gumley
    Which company does Phillip Swadling work for?: Thales
    How much will FIMS cost?: ""
    What does Gumley think of segregated airspace?: not a sustainable|fully-integrate
    Who leads Airservices Australia's integrated airspace effort?: Gumley
    What's Zac Kennedy's role at Swoop Aero?: regulatory officer
    When did trials of the FIMS prototypes wrap up?: November
    How many Australian airfields are to get automated drone clearance?: \b29\b
    Who wants a single countrywide drone strategy for Australia?: Swadling
    By when does Airservices Australia expect worldwide flights to be twice as many?: '2037'
    Who founded Swoop Aero?: ""
    Which industries are driving the growth in drone use in Australia?: agriculture|mining|emergency services
    What new technologies will be rolled out along with FIMS?: geospatial data|surveillance network|non-cooperative drones
    Why did Airservices Australia start its integrated airspace programme?: astonishing growth|UAS usage|skies remain safe
- documents:
    - {article: podcast 1, title: Simmers Digest}
    - {article: podcast 2, title: Nothing but a Bob Thing}
    - {article: podcast 4, title: The Soapbox}
    - {article: podcast 5, title: Interview with a dancer}
    - {article: podcast 6, title: Suspiria}
  questions:
    Who hosts the Simmers Digest podcast?: technobabble
    Who introduced Technobabble to The Sims?: brother
    Which museum is showing Bob Ross's paintings?: DePaul
    Who was the guest on the last Soapbox episode?: Tremblay
    When did the dancer move to Watford?: "2009"
    How long did the CrossFit coach weigh his food?: five years
    How much did a Bob Ross painting sell for?: ""
    How old is Technobabble?: ""
    Why did Technobabble start a podcast?: fascinat|searching for a Sims|support all simmers
    What does the Soapbox host think of the Zone diet?: changed my life|recommend|unbelievable
    What do the hosts think of Bob Ross's place in the art world?: respect|influential|recognition|ludicrous
    What does the dancer think about cooking?: ""
    How many people are in the Sims Discord group Technobabble plugs?: \b200\b
    Which city is the Bob Ross exhibition in?: Chicago
    Who put the Watford dancer forward for the film?: Pepita
    Which CrossFit Journal number got the Soapbox host onto the Zone?: \b21\b
    Which university did Leah from the Suspiria Colombian case study law at?: Del Norte
    Which listener asked the Bob Thing hosts for their earliest Bob Ross recollection?: Chris
    How much was the Watford dancer paid for the German dance film?: ""
    Who curated the Bob Ross show at the DePaul museum?: ""
    Which other artists are in the Chicago exhibition with Bob Ross?: Rashid Johnson|Tony or Isler|Robert Pruitt
    What TV channels did the Bob Ross podcast hosts get growing up?: \b(?:ABC|Fox|CBS|NBC|PBS|TBM|packs)\b
    What regular segments is the Simmers Digest podcast going to have?: simmer feature|watch series|Gallery pick|interviews
    Which foods does paleo cut out, according to the Soapbox host?: grains|dairy|legumes
    What places does the Ghost Town podcast cover?: Los Feliz|action part|JonBenet|Woodstock|Cecil hotel
    Why does Technobabble play The Sims without custom content?: nightmare I lived|Sims 2 out of existence
    Why didn't the dancer get the lead in the movie?: meant to be like 15|can't play 15
    Why is the Soapbox host recording from a hotel?: level 2 seminar|traveling around|super busy week
    Which Sims expansion did Technobabble spend much of their youth playing?: making magic
    How many members does the Sims Discord group plugged on Simmers Digest have?: \b200\b
    What did Technobabble's brother give them for Christmas?: bootleg copy
    Where did the Simmers Digest let's watch series start out?: Tumblr
    What's the exhibition with Bob Ross's paintings called?: strategies for survival
    How long had Bob Ross been dead when he got his museum debut?: 24 years
    Which library once borrowed Bob Ross's work?: Lyndon B\.? Johnson
    Who sent in the question about first memories of Bob Ross?: \bChris\b
    Which CrossFit Journal issue taught the Soapbox host about the Zone?: \b21\b
    How much bread counts as one carb block in the Zone?: half a slice
    What country was the dancer from Watford born in?: Germany
    Who put the dancer forward to the movie's director?: Pepita
    Where did the interviewer first run into the dancer's brother Isaac?: Trocadero
    Who hosts Ghost Town?: Rebecca|Jason Horton
    Who presents the Suspiria true crime podcast?: Carol|Stephanie
    When was Leah, from Suspiria's Colombian case, born?: December 17|1983
    What university did Leah attend in the Suspiria episode?: Del Norte
    Whose documentary do the Suspiria hosts recommend?: El rastro
    What's the title of the dance movie the dancer filmed in Germany?: ""
    When does the Bob Ross exhibition in Chicago close?: ""
    What city was the Soapbox host's CrossFit seminar in?: ""
    How many subscribers does Technobabble's YouTube channel have?: ""
- documents:
    - {article: qmsumm 0, title: "Design meeting: evaluation"}
    - {article: qmsumm 1, title: "Design meeting: features"}
    - {article: qmsumm 2, title: "Design meeting: finance"}
    - {article: qmsumm 4, title: "Design meeting: market"}
  questions:
    What did User Interface think of voice recognition?: hard to learn|won't use it
    What did the Industrial Designer say about ease of use?: Everybody can use|novice|both uh types
    What did the team decide about the solar cell?: skip that|leaving out the solar
    Why was the remote too expensive?: solar cell|special materials|four Euro
    How much does voice recognition add to the price?: four Euro
    What did the Industrial Designer think of the price of fifty Euros?: not very expensive|more than fifty|learn this thing
    What did the Project Manager think about the remote's features?: high level of features|I think it has|inside is|adapt another
    Summarize the discussion about production costs.: solar cell|twelve Euro|too expensive|four Euro|extra cost
    Summarize the discussion about whether the remote is easy to use.: novice|hard to learn|bit harder|Everybody can use|both uh types|overall
    How many buttons does a regular programmable remote have?: forty
    What did Marketing think about the packaging?: ""
    What did the team decide about the warranty?: ""
    How much does the battery cost?: ""
    What score did User Interface give the remote for its features?: \b(two|2)\b
    Who rated the remote a three for ease of use and no higher?: User Interface
    What cost did the Project Manager get the remote down to after cutting things?: twelve Euros? forty|12[.,]40
    Who suggested swapping the remote's rubber buttons for plastic?: User Interface
    What is the remote meant to retail for?: twenty.five|\b25\b
    Who pointed out that special materials were missing from the remote's cost sheet?: Industrial Designer
    Who joked about adding radar to the remote?: Project Manager
    How many of the remotes does the board expect to sell?: ""
    How much does the solar cell add to the remote's cost?: ""
    What features did the project manager cut to get the remote down to 12.40?: solar cell|voice recognition
    Why did the designer want to evaluate the remote even though it won't be built?: objectives are good|can learn
    What was the production cost limit for the remote?: twelve (?:Euro )?fifty|12[.,]50
    What did the luxury version of the remote cost to make?: twenty.two|\b22\b
    What's the remote supposed to sell for?: twenty.five|\b25\b
    What score did User Interface give the remote for ease of use?: \bthree\b
    What material was suggested for the remote's buttons in place of rubber?: plastic
    How much did a Phillips remote cost a few years back?: hundred Gilders|100 Gu?ilders
    Who did User Interface think wouldn't use the voice recognition?: elderly
    When is the new remote control due to go on sale?: ""
    How much does the solar cell add to the cost of the remote?: ""
- documents:
    - {article: ectsum 1, title: Capital One earnings call}
    - {article: ectsum 3, title: Snap-on earnings call}
    - {summary: ectsum 1}
    - {summary: ectsum 3}
  questions:
    How much did Capital One earn in the third quarter?: 3\.1
    What was Capital One's net interest margin?: 6\.35
    What were Snap-on's earnings per share?: 3\.50
    What capital spending does Snap-on expect?: \$90
    How much did Capital One earn in the first quarter?: ""
    What was Snap-on's net interest margin?: ""
    What was Snap-on's gross margin?: ""
    What was Capital One's adjusted EPS?: 6\.86
    What was Capital One's CET1 ratio?: 13\.8
    How much profit did Snap-on make in the quarter?: 192\.6
    What was Snap-on's EPS a year earlier?: 2\.40
    How fast did Snap-on's organic revenue grow?: 16\.3
    How much did Capital One's interest margin widen from the second quarter?: \b46\b
    What dividend did Snap-on declare?: ""
    What was Capital One's Tier 1 capital ratio?: 13\.8
    What were Capital One's earnings per share after the adjusting item?: 6\.86
    How much did Capital One's capital ratio drop from the previous quarter?: 70 basis points
    How much did Snap-on's organic sales grow?: 16\.3
    What operating margin did Snap-on report?: 19\.6
    What were Snap-on's net earnings for the quarter?: 192\.6
    What was Snap-on's EPS a year earlier?: 2\.40
    How much stock did Capital One buy back in the third quarter?: ""
    What dividend did Snap-on announce on its call?: ""
- documents:
    - {article: sales_email 0}
    - {article: sales_email 1}
    - {summary: sales_email 0}
  questions:
    What does the CloudTrek Early Bird bundle cost?: "100"
    What is the regular price of DataVault?: \$40
    What does the AquaSonic system sell for?: 2,499
    Who does Samantha work for?: XYZ
    What does CloudTrek Analytics cost?: ""
    What's the launch discount price for CloudTrek Connect?: \$?\b35\b
    What does CloudTrek Workspace normally cost?: \$?\b80\b
    When does the CloudTrek early bird deal expire?: 31(st)? August|August 31
    Who pitched the pool cleaner to Thomas?: Johnson|Mike
    How much is knocked off the AquaSonic in the sale?: 1,?000
    Which CloudTrek product is for storing files?: DataVault
    How long is the AquaSonic guarantee?: ""
    What products come in the CloudTrek package?: \bConnect\b|Workspace|DataVault
    What features does the AquaSonic pool cleaner have?: Three-Step Cleaning|Smart Navigation|Energy Savings|Hassle-Free
- documents:
    - title: Staff handbook
      date: 2019-02-01
      text: |
        # Staff handbook

        ## Time off

        Everyone at Fernhill gets 22 days of paid holiday a year, on top of public holidays. You can carry five days into January. Tell your team lead two weeks ahead if you will be away for more than three days.

        Every four years you may take a sabbatical of one month. New parents get 12 weeks at full pay.

        ## Money

        We match what you put into the pension plan, up to 4% of salary. The plan is run by Standard Mutual. Send receipts to accounts@fernhill.example within 60 days, and you will be repaid with the next payroll.

        There is $500 a year for books, courses and conferences. Your laptop is replaced every three years.

        ## Travel

        Book through Waypoint Travel. We pay for economy class, and for hotels up to $180 a night. The company card comes from First Harbor Bank, and takes about ten working days to arrive. Before you get one you must pass a quiz with at least 75%.
    - title: Staff handbook
      date: 2024-05-01
      text: |
        # Staff handbook

        ## Time off

        Fernhill offers 28 days of vacation annually, plus 11 local holidays. Unused days lapse on 31 March. Please give your team lead two weeks' notice of any absence longer than three days.

        After every three years of service you are entitled to a six-week sabbatical. Parental leave is fully paid for 20 weeks.

        ## Money

        Our retirement plan is with Corvid Life. Contributions are matched up to 6% of your pay. Upload receipts to Expensia no later than 30 days after the purchase.

        You can spend $1,000 each year on learning. Laptops are renewed on a three-year cycle.

        ## Travel

        All trips are booked with Waypoint Travel. Lodging is capped at $240 per night. Your card will be mailed by Northgate Bank, usually in five business days. The training takes 45 minutes.
  questions:
    How many vacation days do Fernhill staff get?: 22|28
    How long is parental leave?: 12|20
    How long is the sabbatical?: one month|six.week
    What's the pension match?: "[46]%"
    Who runs the Fernhill pension plan?: Standard|Corvid
    How long do I have to hand in receipts?: "[36]0"
    What is the yearly learning budget?: 500|1,000
    How often do I get a new laptop?: three
    Which agency do we book trips through?: Waypoint
    What is the hotel limit per night?: 180|240
    Which bank issues the company card?: Harbor|Northgate
    How long does the company card take to come?: ten|five
    What score do I need on the card quiz?: "75"
    How many sick days do I get?: ""
    What is the daily meal allowance?: ""
    Who provides Fernhill's dental insurance?: ""
    How much notice must I give to resign?: ""
    How many unused holiday days can I roll over at Fernhill?: \b(five|5)\b
    When does leftover Fernhill vacation expire?: 31 March|March 31
    Which app do Fernhill expenses go into?: Expensia
    How far in advance should I warn my Fernhill manager about a week off?: \b(two|2) weeks
    Which cabin can Fernhill staff fly in?: economy
    What mileage rate does Fernhill pay for driving my own car?: ""
    What is the spending limit on the Fernhill company card?: ""
    What things can I spend Fernhill's $500 a year on?: books|courses|conferences
    Which airlines are Fernhill staff allowed to fly with?: ""
    Why did Fernhill move its pension plan to Corvid Life?: ""
- documents:
    - title: Steering group minutes, March
      date: 2023-03-14
      text: |
        # Steering group minutes, March

        ## Present

        Nadia Okafor (chair), Tom Brill, Wen Zhao, Lucia Ferro

        ## Dropping support for 32-bit builds

        Tom: Downloads of the 32-bit installer are down to 2% of the total. It costs us a whole build machine.

        Wen: Schools still use it. I would rather wait for another release.

        The group agreed to put the question off until the survey is in.

        ## New logo

        Lucia showed three drafts. Nobody liked the owl. She will come back with a version of the heron.

        ## Security audit

        Greyline has quoted $42,000 for an audit of the parser. Nadia will ask the foundation for the money.
    - title: Steering group minutes, June
      date: 2023-06-13
      text: |
        # Steering group minutes, June

        ## Dropping support for 32-bit builds

        The survey had 1,240 replies, and 81% of them were for dropping it. The group voted 3-1 to end 32-bit builds with version 9. Wen dissented, because the schools have not been told.

        ## Security audit

        The foundation turned the request down, as its budget for the year is spent. Tom thinks that an audit is overdue and that we should crowdfund it.

        ## Conference

        It will be in Porto, on 12 October. Lucia is taking over the programme from Tom.
  questions:
    Who chairs the steering group?: Okafor|Nadia
    What did the steering group decide about 32-bit builds?: end 32-bit|put the question off
    What was the vote on 32-bit builds?: 3-1
    What share of the survey wanted to drop 32-bit support?: "81"
    How much would the security audit cost?: 42,000
    Why did the foundation refuse to pay for the audit?: budget
    Why was Wen against ending 32-bit builds?: schools
    What does Tom think about the audit?: overdue
    Where is the conference?: Porto
    Who is in charge of the conference programme?: Lucia
    What did the steering group decide about the code of conduct?: ""
    How much did the new logo cost?: ""
    Who is the steering group's treasurer?: ""
    Which firm bid to review the parser's security?: Greyline
    How many people answered the 32-bit poll?: 1,?240
    Who voted against killing the 32-bit builds?: \bWen\b|Zhao
    Which bird is Lucia reworking for the logo?: heron
    Who was going to approach the foundation to fund the audit?: Nadia|Okafor
    What date is the steering group's Porto event?: 12 October|October 12
    Who used to run the conference programme before Lucia?: \bTom\b|Brill
    How much are tickets for the Porto conference?: ""
    Who were the attendees at the March steering group meeting?: Nadia|\bTom\b|\bWen\b|Lucia
    Who are the keynote speakers for the Porto conference?: ""
    Why did the steering group pick Porto for the conference?: ""
