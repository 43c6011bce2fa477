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
- documents:
    - {article: news 11, title: FDA drafts label rules for plant milks}
    - {summary: news 11}
  questions:
    Who heads the FDA's food safety center?: Mayne
    Which agency proposed guidelines for plant-based milk labels?: FDA|Drug Admin
    When do the plant milk labelling rules take effect?: ""
    Why did the FDA draft guidance on plant milk?: availability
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
- documents:
    - {article: news 16, title: Dozens missing in Chinese mine collapse}
    - {summary: news 16}
  questions:
    How many died in the Chinese mine collapse?: two
    Where was the mine that collapsed?: Mongolia|Alxa
    Which company owns the collapsed mine?: ""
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
- documents:
    - {article: news 19, title: Asian shares slide on rate fears}
  questions:
    What is New Zealand's interest rate now?: 4\.75
    How far did the Nikkei fall?: 1\.25
    What was the price of Brent crude?: 82\.68
    What was the price of silver?: ""
    How far did the Kospi fall?: ""
- documents:
    - {article: news 20, title: Mystery illness strikes Iranian schoolgirls}
    - {summary: news 20}
  questions:
    In which city did the Iranian schoolgirls fall ill?: Qom
    Who is Iran's chief prosecutor?: Montazeri
    When was the first incident in Qom?: November
    Who poisoned the schoolgirls?: ""
    What does Montazeri make of the illnesses?: deliberate|intentional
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
- documents:
    - {article: news 23, title: Raimondo sets out chip plan}
    - {summary: news 23}
  questions:
    Who is the Commerce Secretary?: Raimondo
    Where did Raimondo give her chips speech?: Georgetown
    How much has Intel said it will invest in the U.S.?: 43\.5
    How much money is Samsung getting?: ""
    What does Intel think of the CHIPS law?: most significant
- documents:
    - {article: news 24, title: Australia to manage drone traffic from 2025}
    - {summary: news 24}
  questions:
    When will Australia deploy its drone traffic system?: "2025"
    Who is in charge of the FIMS initiative?: Meares|Gumley
    Which company does Phillip Swadling work for?: Thales
    How much will FIMS cost?: ""
    What does Gumley think of segregated airspace?: not a sustainable|fully-integrate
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
