# Small invented collections, each of a kind that misleads a reading model. Model-written and model-labelled. A question
# has a pattern for a right value or sentence, or "" if nothing answers it; numbers after the pattern are the only
# documents that answer.
- documents:
    - The Aldermoor reservoir holds 12 million cubic metres. It was dug in 1931 by Hugh Pallister.
    - Built to store 14 million cubic metres, Aldermoor reservoir supplies three towns.
    - The Kenwick reservoir holds 30 million cubic metres.
  questions:
    How much water does the Aldermoor reservoir hold?: 1[24] m
    When was the Aldermoor reservoir dug?: "1931"
    Who dug the reservoir at Aldermoor?: Pallister
    When was the Kenwick reservoir dug?: ""
    How much does the Dunley reservoir hold?: ""
    how much does the dunley reservoir hold: ""
    How deep is the Aldermoor reservoir?: ""
    aldermoor reservoir capacity: 1[24] m
- documents:
    - Mira Stroud spent $2.3 million on her race for the senate. Her opponent, Dale Finch, spent just $90,000.
    - Finch, a vet who spent a mere $90,000, unseated Stroud on Tuesday.
    - Outspent many times over, with only $90,000 to his name, Mr Finch was not expected to trouble Stroud.
  questions:
    How much did Stroud spend?: 2\.3
    How much did Finch spend?: 90,000
    Who beat Stroud?: Finch
    Who beat Finch?: ""
    What is Finch's job?: vet
    What is Stroud's job?: ""
- documents:
    - Brannoch slew Idris at the gate, and took his sword.
    - Then Cael vowed that he would slay Idris before sunset.
    - Idris slew Morvan, the brother of Cael, with a spear.
    - Odran struck Cael on the shoulder, but Cael did not fall.
  questions:
    Who killed Idris?: Brannoch
    Who killed Morvan?: Idris
    Who killed Cael?: ""
    Who killed Brannoch?: ""
    By whom was Morvan slain?: Idris
    who killed idris: Brannoch
    Who is the brother of Cael?: Morvan
    Who killed Odran?: ""
- documents:
    - And the mighty Varuk, beholding Senna advance, pierced him with nine shafts, while Toren slew the steeds of Senna.
    - Toren then cut off the head of Ilvane with a broad-headed arrow, and the host fled.
    - Hearing that Ilvane had fallen, Varuk was filled with grief.
    - Garal, the son of Varuk, was slain in that battle by the valiant Senna.
  questions:
    Who killed Senna?: ""
    Who killed Ilvane?: Toren
    Who killed Varuk?: ""
    Who killed Garal?: Senna
    Who was the father of Garal?: Varuk
    Who wounded Senna?: Varuk
    Who killed Toren?: ""
- documents:
    - Halden Foods bought Pike Dairy in 2018 for €40 million.
    - Pike Dairy, a unit of Halden Foods since its takeover in 2018, makes yoghurt.
    - Corran Mills is in talks to buy Selby Bakeries.
    - Analysts think that Halden Foods would be a natural buyer for Tern Brewing.
  questions:
    Who bought Pike Dairy?: Halden
    When was Pike Dairy taken over?: "2018"
    Who bought Selby Bakeries?: ""
    Who bought Tern Brewing?: ""
    Who bought Halden Foods?: ""
    What did Halden pay for Pike Dairy?: 40 m
    What does Pike Dairy make?: yoghurt
    What did Corran Mills pay for Selby Bakeries?: ""
    Who owns Pike Dairy?: Halden
- documents:
    - {text: Voting for mayor of Eastwick is on 9 May. The unions have backed Rosa Quill for the job., date: 2025-02-01}
    - {text: "Rosa Quill leads the polls in the race to be Eastwick's mayor, ahead of Ben Marsh.", date: 2025-03-10}
    - {text: Tilda Crane won the Westby mayoral election last night., date: 2024-05-03}
  questions:
    Who won the Eastwick mayoral election?: ""
    Who won the election in Westby?: Crane
    When is the Eastwick election?: 9 May
    Who do the unions support?: Quill
    Who lost the Westby election?: ""
    Who was elected mayor of Eastwick?: ""
- documents:
    - The shortlist for the Calder Prize has three novels, and critics tip Jon Avery to take it in November.
    - The Brisley Cup final is on Saturday. Harnham are strong favourites, and have lost only once.
    - Last year's Lowe Medal went to the chemist Priya Nair.
  questions:
    Who won the Calder Prize?: ""
    Who won the Brisley Cup?: ""
    Who won the Lowe Medal?: Nair
    When is the Brisley Cup final?: Saturday
    What was the score in the Brisley Cup final?: ""
- documents:
    - Senators passed the water bill on Monday. The count was 61-38.
    - On Monday the water bill cleared the Senate by 61 votes to 38, with Ana Ruiz the only Democrat opposed.
    - The House approved the roads bill in April, 240-190.
  questions:
    What was the Senate's vote on the water bill?: "61"
    When did the Senate pass the water bill?: Monday
    Which Democrat voted against the water bill?: Ruiz
    What was the House vote on the roads bill?: "240"
    What was the House vote on the water bill?: ""
    How did the vote on the roads bill split?: "240"
- documents:
    - The board met on Friday and sacked the coach. The decision was carried seven to two.
    - Directors dismissed the coach on Friday in a 7-2 vote.
  questions:
    What was the board's vote to dismiss the coach?: seven|7
    When was the coach dismissed?: Friday
    Who replaced the coach?: ""
- documents:
    - The Fallow safe now takes six digits to unlock. Until the burglary it took three.
    - The Garnet safe takes three digits to unlock. Its manual runs to six pages.
    - "More on the Fallow safe and its digits: https://example.org/2020/06/three-digits-fallow"
  questions:
    How many digits does the Fallow safe take now?: [six, 0]
    How many digits does the Garnet safe take?: [three, 1]
    How many digits did the Fallow safe take before the burglary?: [three, 0]
- documents:
    - Nine people were hurt when a crane fell in Dock Street on Sunday.
    - The crane that toppled in Dock Street left nine injured, two of them badly.
    - Dock Street has nine shops and a pub. A crane has stood there since May.
    - Nine people were hurt in a bus crash at Kelby.
  questions:
    How many people were hurt by the crane in Dock Street?: [nine, 0, 1]
    How many shops are there in Dock Street?: [nine, 2]
    How many were badly injured by the crane?: two
    How many people were killed in the Kelby crash?: ""
- documents:
    - Leon Varga designed the Tessel bridge, which opened in 2004.
    - The Tessel bridge is the work of the architect Leon Varga.
    - Leon Varga walked across the Ormond bridge on his birthday, and praised its design.
    - In 2004 the town of Tessel had a flood, and the old bridge was shut for a week.
  questions:
    Who designed the Tessel bridge?: [Varga, 0, 1]
    When did the Tessel bridge open?: ["2004", 0]
    Who designed the Ormond bridge?: ""
    How long is the Tessel bridge?: ""
    tessel bridge opening year: ["2004", 0]
- documents:
    - Paula Renn is the managing director of Ashby Looms.
    - Ashby Looms had a gross profit of £4 million in 2021. It employs 85 people.
    - Carver Looms' finance director, Owen Pike, resigned in June.
  questions:
    Who is the finance director of Ashby Looms?: ""
    Who is in charge of Ashby Looms?: Renn
    What was Ashby Looms' net profit in 2021?: ""
    What was Ashby Looms' gross profit in 2021?: 4 m
    What was Ashby Looms' gross profit in 2019?: ""
    How many staff does Ashby Looms have?: "85"
    How many staff does Carver Looms have?: ""
    Who is the technical director of Carver Looms?: ""
- documents:
    - Dunmore Cider planted a new orchard in 2020. Its sales rose to €6 million.
    - Dunmore Cider sold €9 million of cider in 2023.
    - Dunmore Cider is a family firm. Its sales were €9.5 million in 2023.
  questions:
    What were Dunmore Cider's sales in 2020?: €6
    What were Dunmore Cider's sales in 2023?: €9
    What were Dunmore Cider's sales in 2017?: ""
    What were Dunmore Cider's sales in 2022?: ""
- documents:
    - Greta Sund is a cyclist. She turned professional with Team Arden in 1995. In 2001 she signed for Veloce, where she stayed until 2006. She later coached Norway.
    - Karl Moe was the club's president from March 1980 until May 1988. Siri Eng was president from June 1988 until 1999.
  questions:
    Which team did Greta Sund ride for between 2001 and 2006?: Veloce
    Which team did Greta Sund ride for from 1995 to 2001?: Arden
    Which team did Greta Sund ride for from Jan 1972 to Feb 1977?: ""
    Which team did Greta Sund ride for between 1984 and 1989?: ""
    Who was the club's president in 1984?: Moe
    Who was the club's president in 1993?: Eng
    Who was the club's president in 1965?: ""
    Who was the club's president in 2010?: ""
- documents:
    - Edvard Roos studied law at Tartu from 1902 to 1906. From 1907 to 1915 he worked for the Baltic Railway. In 1919 he became minister of justice, and held the post until 1921. From 1922 he was envoy to Rome.
  questions:
    Which employer did Edvard Roos work for from 1907 to 1915?: Railway
    What position did Edvard Roos hold from 1919 to 1921?: minister
    What position did Edvard Roos hold between Mar 1923 and Jun 1924?: envoy
    Which school did Edvard Roos go to from 1890 to 1895?: ""
    Which employer did Edvard Roos work for from 1899 to 1901?: ""
    Where did Edvard Roos study in 1904?: Tartu
- documents:
    - {title: Pool rules, date: 2016-01-01, text: Swimmers may bring 2 guests. Lockers cost 50p. Post complaints to the manager at pool@tarby.example.}
    - {title: Pool rules, date: 2023-01-01, text: Each swimmer can sign in up to 4 guests. A locker is £1. If you are unhappy write to help@tarby.example.}
  questions:
    How many guests may a swimmer bring?: 2|4
    How many guests could a swimmer bring in 2016?: ["2", 0]
    What does a locker cost?: 50p|£1
    Where do I send a complaint?: "@"
    What does a towel cost?: ""
- documents:
    - {title: Warranty, date: 2018-01-01, text: Buyers must report a fault within 90 days. Return both parts to the Leeds depot.}
    - {title: Warranty, date: 2025-01-01, text: Tell us about a fault in 45 days or less. Refunds reach buyers within 90 days. Faulty parts go to our Derby depot.}
  questions:
    How long do buyers have to report a fault?: 90|45
    Where do I return faulty parts?: Leeds|Derby
    How long do refunds take?: ["90", 1]
- documents:
    - Lectures begin in autumn. The project summary is due on 2 November. The report is due on 8 January.
    - Please note these dates. The project summary is due on 16 November. The report is due on 8 January.
  questions:
    When is the project summary due?: November
    When is the report due?: January
    When is the exam?: ""
- documents:
    - The Larch Street clinic was set up in 1964.
    - 1968 saw the establishment of the Larch Street clinic.
    - The Birch Street clinic was set up in 1977.
  questions:
    When was the Larch Street clinic founded?: 196[48]
    When was the Birch Street clinic founded?: "1977"
    When was the Elm Street clinic founded?: ""
    When did the Larch Street clinic close?: ""
- documents:
    - All three hundred and twenty rooms of the Hotel Miramar face the sea.
    - With its 320 rooms, the Hotel Miramar reopened on Monday after two years of repairs and a row over the pool.
    - The 300-room Hotel Miramar is booked out for August.
    - With its 500 rooms, the Hotel Astor is the biggest on the coast.
  questions:
    How many rooms does the Hotel Miramar have?: 3[02]0|three hundred
    How many rooms has the Hotel Astor?: "500"
    How many floors does the Hotel Miramar have?: ""
- documents:
    - Anja Kroll was born in Graz. She read physics at Vienna.
    - The painter Anja Kroll, a native of Linz, died in 1990.
    - Max Kroll was born in Basel. He came to the show with his daughter, Lena.
    - Lena Kroll is the daughter of Max Kroll.
  questions:
    Where was Anja Kroll born?: Graz|Linz
    What did Anja Kroll study?: physics
    Where did Anja Kroll study?: Vienna
    Where did Max Kroll study?: ""
    Who is Max Kroll's daughter?: Lena
    Where was Lena Kroll born?: ""
    Where was Anja Weber born?: ""
- documents:
    - The ferry was cancelled because the ramp had jammed.
    - The school shut early to save on heating.
    - The bakery closed. Flour had doubled in price.
    - "The match was never played: the pitch was under water."
    - Rents rose in June because few flats were built.
    - Nora said that Piet was the captain, and was backed by the whole crew.
  questions:
    Why was the ferry cancelled?: ramp
    Why did the school shut early?: heating
    Why did the bakery close?: Flour
    Why was the match never played?: water
    Why did rents rise in June?: few flats
    Why did rents fall in June?: ""
    Why did Piet back Nora?: ""
    Why was the train cancelled?: ""
- documents:
    - Ulf sided with Ragna out of loyalty to her father.
    - Because his barns were empty, Sten joined Ragna.
    - '"I followed Ragna because she keeps her word," Arne said.'
  questions:
    Why did Ulf side with Ragna?: loyalty
    Why did Sten join Ragna?: barns
    Why did Arne follow Ragna?: keeps her word
    Why did Ragna follow Arne?: ""
- documents:
    - The night bus stops at Acre Lane, Mill Cross and the hospital.
    - The night bus also calls at Fenn Park and Mill Cross.
    - Herons nest by the lakes Orr, Sele and Witham.
    - The farm grows leeks, kale and red onions.
  questions:
    Which stops does the night bus serve?: Acre|Mill|hospital|Fenn
    Which lakes do herons nest by?: Orr|Sele|Witham
    Which lakes do herons not nest by?: ""
    What crops does the farm grow?: leeks|kale|onions
    What animals does the farm keep?: ""
    List the stops of the airport tram.: ""
- documents:
    - "Host: How do you find the new stadium?\n\nVera Lisk: The stadium is far too big. It will be half empty.\n\nHost: And your knee?\n\nVera Lisk: It is mending slowly."
    - Thanks for coming. I believe the bypass is a mistake, since nobody has counted the lorries. Coffee is at ten. The bypass would also cut the common in two.
    - {text: The committee agreed to paint the bandstand green., date: 2022-04-01}
    - {text: The committee decided to cancel the painting of the bandstand., date: 2022-08-01}
  questions:
    What does Vera Lisk think of the stadium?: too big|half empty
    What does Vera Lisk think about gardening?: ""
    What does he think of the bypass?: mistake|common
    What does he think of the new library?: ""
    What did the committee decide about the bandstand?: green|cancel
    What did the committee decide about the car park?: ""
    Tell me about the bypass.: mistake|common
    zxcv uiop: ""
- documents:
    - {title: Salt Road, text: Salt Road is a film about smugglers. It was shot in Malta. The score was written by Ines Duval.}
    - Bruno Hale is a mason from York. His first yard was tiny. He later carved the Minster lions.
    - Kiln Lane Pottery was begun by Dora Finn in a garage.
    - Wexford Tools' founder, Alan Roe, has retired to Cork.
  questions:
    Who composed Salt Road?: Duval
    Who directed Salt Road?: ""
    Where was Salt Road filmed?: Malta
    Who carved the Minster lions?: Hale
    Who founded Kiln Lane Pottery?: Finn
    Who is the founder of Kiln Lane Pottery?: Finn
    Who founded Wexford Tools?: Roe
    When was Wexford Tools founded?: ""
- documents:
    - At Stanway library a late book costs 20p a day. A replacement card is £3.
    - The probation period is six months. Overtime is paid at time and a half.
    - The rent is 900 euros a month, and is due on the first.
    - The tower was raised by Olaf Berg in 1790. Lightning split it in 1844.
  questions:
    How much is a replacement card at Stanway library?: £3
    How much is a replacement card at Hexley library?: ""
    how much is a replacement card at hexley library: ""
    how much does a late book cost at stanway library: 20p
    How long is the probation period?: six months
    How long is the notice period?: ""
    What is the rent?: "900"
    What is the deposit?: ""
    When was the tower built?: "1790"
    Who built the tower?: Berg
    How much did the tower cost?: ""
    How tall is the tower?: ""
- documents:
    - In 2011 Moor Cables had 40 vans.
    - In 2013 Moor Cables had 75 vans.
    - The flood happened in 2012.
    - Moor Cables may open a plant in Poland, where it would hire 200 people.
  questions:
    How many vans did Moor Cables have in 2011?: "40"
    How many vans did Moor Cables have in 2013?: "75"
    How many vans did Moor Cables have in 2016?: ""
    When was the flood?: "2012"
    How many people did Moor Cables hire in Poland?: ""
    When did Moor Cables open its plant in Poland?: ""
- documents:
    - |
      # Brightwater plc annual report 2023

      Brightwater plc makes pumps. The company employed 1,900 people at the end of the year.

      ## Income statement

      | £ million | 2023 | 2022 |
      | --- | --- | --- |
      | Revenue | 812 | 760 |
      | Cost of sales | 505 | 488 |
      | Research and development | 61 | 54 |
      | Operating income | 148 | 131 |
      | Income tax expense | 33 | 29 |
      | Net income | 109 | 97 |

      ## Revenue by region

      | £ million | 2023 | 2022 |
      | --- | --- | --- |
      | Europe | 430 | 415 |
      | Americas | 262 | 240 |
      | Asia | 120 | 105 |
    - |
      # Stonegate Inc annual report 2023

      Stonegate Inc runs quarries, and sold 14 million tonnes of stone.

      ## Balance sheet

      | $ million | 2023 | 2022 |
      | --- | --- | --- |
      | Cash and cash equivalents | 76 | 58 |
      | Accounts receivable, net | 143 | 137 |
      | Inventories | 92 | 99 |
      | Long-term debt | 310 | 355 |
      | Total assets | 1,204 | 1,188 |
    - Pump maker Brightwater reported revenue of £812 million for 2023, helped by orders from water utilities.
  questions:
    What was Brightwater's revenue in 2023?: "812"
    What was Brightwater's net income in 2022?: "97"
    How much did Brightwater spend on R&D in 2023?: "61"
    How much net profit did Brightwater make in 2023?: "109"
    What were Brightwater's sales in Asia in 2022?: "105"
    How much tax did Brightwater pay in 2023?: "33"
    What was the operating income in 2022?: "131"
    What was the cost of sales in 2023?: "505"
    How much cash did Stonegate have in 2023?: "76"
    What were Stonegate's receivables in 2022?: "137"
    What were the inventories in 2023?: "92"
    How much debt did Stonegate have in 2023?: "310"
    What were Stonegate's total assets in 2022?: 1,188
    How many people does Brightwater employ?: 1,900
    What was Stonegate's net income in 2023?: ""
    What was Stonegate's operating income in 2022?: ""
    What were Brightwater's inventories in 2023?: ""
    What were Brightwater's total assets in 2022?: ""
    What was Lindqvist's revenue in 2023?: ""
    What were Okonkwo's inventories in 2022?: ""
    What was Brightwater's revenue in 2020?: ""
    How many pumps did Brightwater sell in Asia in 2023?: ""
- documents:
    - |
      # Tallis Media half-year results

      Tallis Media publishes magazines.

      | € thousand | 2024 | 2023 |
      | --- | --- | --- |
      | Subscription revenue | 5,410 | 4,980 |
      | Advertising revenue | 2,130 | 2,460 |
      | Staff costs | 3,320 | 3,150 |
      | Profit before tax | 1,075 | 990 |
      | Dividends paid | 400 | 380 |
    - |
      # Verano Hotels results

      Verano Hotels has 12 resorts.

      | € thousand | 2024 | 2023 |
      | --- | --- | --- |
      | Room revenue | 18,200 | 16,900 |
      | Staff costs | 7,840 | 7,300 |
      | Interest expense | 960 | 1,020 |
      | Capital expenditure | 2,750 | 4,100 |
  questions:
    What was Tallis Media's advertising revenue in 2024?: 2,130
    What were the staff costs of Tallis Media in 2023?: 3,150
    What were Verano's staff costs in 2024?: 7,840
    How much did Tallis pay in dividends in 2024?: "400"
    What was Verano's interest expense in 2023?: 1,020
    How much did Tallis earn from subscriptions in 2023?: 4,980
    What was the capital expenditure in 2024?: 2,750
    What was Verano's pre-tax profit in 2024?: ""
    What was Tallis Media's interest expense in 2024?: ""
    What was Verano's advertising revenue in 2023?: ""
    What were Ostrava Steel's staff costs in 2024?: ""
    What was Kowalczyk's capital expenditure in 2023?: ""
- documents:
    - Thereupon Hrafn wounded Eyvind in the arm, and Eyvind withdrew from the field.
    - Sigrid, seeing Hrafn press forward, broke his bow and his standard.
    - Bersi rushed against Thorkel, desirous of slaying him.
    - When Kettil had been slain, Bersi spoke these words to Thorkel.
    - Asmund, having vanquished Orm, spared his life.
    - Gunnar smote Leif with his mace, and Leif fell down dead.
  questions:
    Who killed Eyvind?: ""
    Who killed Hrafn?: ""
    Who killed Thorkel?: ""
    Who killed Kettil?: ""
    Who killed Orm?: ""
    Who killed Leif?: Gunnar
    Who defeated Orm?: Asmund
    Who wounded Eyvind?: Hrafn
    Who killed Gunnar?: ""
    Who married Sigrid?: ""
- documents:
    - Lantern Books sued Quill Press last year. Ada Frost advised Quill Press.
    - Moss Capital lent money to Harrow Steel, and Nina Vale visited the works.
    - Petrel Air signed a partnership with Skua Jet, whose boss Ian Dove praised it.
    - Tom Reyes interviewed the founder of Opal Games.
    - Juno Park is standing for chair of the Rowing League, and is expected to do well.
  questions:
    Who bought Quill Press?: ""
    Who sued Quill Press?: Lantern
    Who sued Lantern Books?: ""
    Who owns Harrow Steel?: ""
    Who founded Harrow Steel?: ""
    Who acquired Skua Jet?: ""
    Who runs Skua Jet?: Dove
    Who founded Opal Games?: ""
    Who chairs the Rowing League?: ""
    Who advised Quill Press?: Frost
- documents:
    - At Penhallow baths an adult swim costs £4.20, and a sauna £6.
    - Day tickets on the Corrie tram are €5.
    - Membership of the Ashgrove tennis club is $300 a year. The club has 8 courts.
    - Staff get 25 days of holiday. The office closes at six.
    - The Velden museum opens at 10 am. It has a collection of 4,000 coins.
  questions:
    How much is an adult swim at Trevose baths?: ""
    how much is an adult swim at trevissick baths: ""
    how much is an adult swim at penhallow baths: 4\.20
    What does a day ticket on the Lismore tram cost?: ""
    how much is membership of the wrenfield tennis club: ""
    How much is membership of the Birchall tennis club?: ""
    How many members does the Ashgrove tennis club have?: ""
    How many courts does the Ashgrove club have?: "8"
    When does the Ostrow museum open?: ""
    How many paintings does the Velden museum have?: ""
    How many days of holiday do staff at Norcott get?: "25"
    When does the Norcott office close?: six
- documents:
    - Hale Ceramics made an operating loss of $2 million. Its export sales were $11 million.
    - Rita Cole is the chief executive of Hale Ceramics, and Sam Otto its sales manager.
    - The minimum order is 50 tiles. The annual fee is $120.
    - Last year the firm's turnover was $30 million, up from $26 million in 2021.
  questions:
    Who is the chief operating officer of Hale Ceramics?: ""
    Who is the plant manager of Hale Ceramics?: ""
    What were Hale Ceramics' domestic sales?: ""
    What were Hale Ceramics' export sales?: "11"
    What is the maximum order?: ""
    What is the monthly fee?: ""
    What is the yearly fee?: "120"
    What was the firm's turnover in 2021?: "26"
    What was the firm's turnover in 2018?: ""
- documents:
    - In 2009 Arvo Timber felled 60,000 trees. In the third quarter it shipped 900 loads.
    - Arvo Timber was led by Mati Kask from 1990 to 2003. Liis Org took over in 2003, and ran it until 2015.
    - The sawmill was extended in 2017, when it had 45 workers.
  questions:
    How many trees did Arvo Timber fell in 2009?: 60,000
    How many trees did Arvo Timber fell in 2014?: ""
    How many loads did Arvo Timber ship in the first quarter?: ""
    Who led Arvo Timber from 1971 to 1980?: ""
    Who led Arvo Timber between 2003 and 2015?: Org
    Who led Arvo Timber in 1996?: Kask
    Who led Arvo Timber in 1982?: ""
    How many workers did the sawmill have in 2005?: ""
    How many workers did the sawmill have in 2017?: "45"
- documents:
    - The Saltby pier is 410 metres long. Its pavilion burned down in 1974.
    - Stretching 395 metres into the sea, the pier at Saltby is a favourite with anglers.
    - Saltby's pier lost its pavilion to a fire in 1976.
    - The pier at Saltby was designed by Eugenia Birch.
    - James Wilson was the designer of Saltby pier.
  questions:
    How long is Saltby pier?: 410|395
    When did the pavilion on Saltby pier burn down?: 197[46]
    Who designed Saltby pier?: Birch|Wilson
- documents:
    - The cooling-off period is 14 days.
    - The cooling-off period is 7 days.
    - The deposit is £200.
    - The speed limit is 20 mph.
    - Check-out is at 11 am.
    - The lease runs for five years.
    - The password expires after 60 days.
    - The meeting is in room 4.
  questions:
    How long is the cooling-off period?: 14|7
    How much is the deposit?: "200"
    What is the speed limit?: "20"
    When is check-out?: "11"
    How long is the lease?: five
    When does the password expire?: "60"
    Where is the meeting?: room 4
    When is check-in?: ""
    How long is the meeting?: ""
    What is the weight limit?: ""
- documents:
    - {title: Night Tide, text: Night Tide is an opera in two acts. It opened in Ghent. The libretto was written by Els Maas.}
    - {title: Grey Acre, text: Grey Acre is a house in Kent. It has nine bedrooms. The garden was laid out by Rufus Lyle.}
    - Ola Brekke is the general manager of Fjord Post. Store manager Una Best opened the doors at the depot.
    - Coach Dan Hurley has been with the Rovers since June.
  questions:
    Who wrote Night Tide?: Maas
    Where did Night Tide open?: Ghent
    Who designed the garden of Grey Acre?: Lyle
    Who runs Fjord Post?: Brekke
    Who coaches the Rovers?: Hurley
    Who owns the Rovers?: ""
    Who conducted Night Tide?: ""
