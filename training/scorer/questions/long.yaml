# Long documents, asked about in other words than their own. `policy` names one of PolicyQA's development set by its place,
# and `wiki` an article of SQuADShifts. The questions are model-written and model-labelled, in the format of `desk.yaml`.
- documents: [{policy: 0}]
  questions:
    When was Ticketmaster's privacy policy most recently revised?: Oct\w*\.? 0?8|\b0?8(th)? Oct|2013
    When did Live Nation's privacy terms come into force?: July 20\b|20(th)? July|2012
    How long until Ticketmaster stops the promo mail after I unsubscribe?: \b(ten|10) days
    How quickly does Ticketmaster reply if I ask to see my data?: \b(30|thirty) days
    How often can a Californian ask Ticketmaster who got their data?: one time|\bonce\b
    How should a parent label a letter to Ticketmaster about their kid's data?: COPPA Information Request
    Who did the outside audit of Live Nation's privacy practices?: TRUSTe\b
    How many months does Ticketmaster hold on to backups of my details?: ""
    What year did Live Nation get its TRUSTe seal?: ""
- documents: [{policy: 1}]
  questions:
    Which email do I write to so The Atlantic stops passing my details to marketers?: techtrouble
    How long does The Atlantic take to answer a Californian's disclosure request?: \b(30|thirty) days
    Which statute lets Californians ask The Atlantic about data given to marketers?: 1798\.83
    What's the minimum age for using The Atlantic's website?: \b(13|thirteen)\b
    Which website does The Atlantic recommend for learning to turn cookies off?: allaboutcookies
    Which country does my data go to if I read The Atlantic from abroad?: United States|\bUSA?\b|U\.S\.
    What phone number do I ring for privacy questions at The Atlantic?: ""
    Which company handles billing for The Atlantic?: ""
- documents: [{policy: 14}]
  questions:
    How much of my card number does TED keep?: \b(4|four) digits|last (4|four)|^(4|four)$
    Which social network can I sign up to TED with?: Facebook
    Below what age does TED avoid gathering kids' data?: \b(13|thirteen)\b
    What details are required to sign up on TED.com?: email.*name.*password
    What gets wiped when I close my TED account?: profile.*(public activit|comments)
    How many days does TED take to erase an account?: ""
    Which analytics vendor does TED use?: ""
- documents: [{policy: 19}]
  questions:
    How long does Walmart need to act on an email unsubscribe?: \b(ten|10) days
    How long does it take Walmart to stop texting me once I ask?: \b(30|thirty) days
    For how long might Walmart's paper mail keep arriving after I opt out?: (six|6)\W*(to)?\W*(ten|10) weeks
    What number does Walmart give for stopping pre-approved credit card offers?: 888.567.8688
    Apart from the US, where does Walmart's privacy policy cover shoppers?: Puerto Rico
    Besides Sam's Club, which sister company gets Walmart shoppers' data?: Vudu
    What tech does Walmart use to point out items close to me in the shop?: Bluetooth
    How long does Walmart keep security camera footage?: ""
    What's the phone number of Walmart's Privacy Office?: ""
- documents: [{policy: 6}]
  questions:
    What number do I text to cancel Caribou's SMS offers?: '65017'
    Who supplies the ad tracking pixels on Caribou's site?: DoubleClick
    How does Caribou Coffee scramble my card number in transit?: SSL|Secure Socket
    What details does Caribou want when I sign up a gift card?: name.*email.*phone.*mailing
    Who owns the ideas I send in through Caribou's website?: Caribou
    Where does Caribou announce revisions to its privacy terms?: home ?page
    How long does Caribou keep job applications on file?: ""
    Which bank handles card payments for Caribou Coffee?: ""
- documents: [{policy: 9}]
  questions:
    What number can I ring to order from Buffalo Wild Wings without cookies?: 877.299.8366
    Which BWW team should Californians write to for the list of who got their data?: Legal
    Which department at Buffalo Wild Wings takes opt-out letters?: Marketing
    Who vouches for the security of the Buffalo Wild Wings checkout?: Verisign
    Below what age do you need a parent's OK to give Buffalo Wild Wings your details?: \b(18|eighteen)\b
    What should I write on the envelope for a California data request to BWW?: Your California Privacy Rights
    How many days does Buffalo Wild Wings take to answer a California request?: ""
    What is the Buffalo Wild Wings fax number?: ""
- documents: [{wiki: 22}]
  questions:
    Who headed JFK's commission on women?: Roosevelt
    Who spearheaded the campaign that sank the ERA?: Schlafly
    When did de Beauvoir's book come out in the US?: '1953'
    What year could American women first actually get the pill?: '1961'
    How many people joined the Women Strike for Peace demonstrations?: 50,?000
    When did Betty Friedan quit as head of NOW?: '1969'
    What year did Haverford start taking women?: '1980'
    Which magazine ran Steinem's Playboy Bunny exposé?: \bShow\b
    When did Radcliffe cease to exist as a college?: '1999'
    How many states approved the ERA?: \b35\b|thirty.five
    By what year was spousal rape a crime everywhere in the US?: '1993'
    Who started Hijas de Cuauhtémoc?: Nieto ?Gomez
    Who ran Mount Holyoke while it was arguing over admitting men?: Truman
    What year did Helen Reddy release I Am Woman?: ""
    Who took over from Friedan as head of NOW?: ""
    How many copies did The Feminine Mystique sell?: ""
- documents: [{wiki: 24}]
  questions:
    When did XP's extended support run out?: April 8|8(th)? April|2014
    When was Windows first unveiled to the press, ahead of 1.0 shipping?: '1983'
    How many units did Windows 3.0 shift in its first half year?: \b(2|two) million
    What's the maximum filename length in Win 95?: \b255\b
    When did Windows 98 SE come out?: May 1999|^(in )?1999
    Which Media Player version shipped with Millennium Edition?: \b7\b
    Which NT release first ran on PowerPC?: 3\.51
    When could home users buy Vista?: January 30|30(th)? January|2007
    When did Windows 7 go on general sale?: October 22|22(nd)? October
    When did Windows 10 ship?: July 29|29(th)? July|2015
    When was Microsoft AntiSpyware renamed Defender?: February 14|14(th)? February|2006
    How long did Server 2003 survive online in Mitnick's test?: \b(8|eight) hours
    What was the final Windows of any kind to run on Itanium?: 2008 R2
    How much did Windows 95 cost at launch?: ""
    When did mainstream support for Vista finish?: ""
    How many copies of Windows 98 were sold in its first year?: ""
- documents: [{wiki: 27}]
  questions:
    How long did the Partisans' Miners Republic survive?: \b42\b
    How many Partisans from Serbia and Montenegro got away to Bosnia in 1941?: 4,?500
    How big was Tito's army at the end of 1942?: 236,?000
    When did Tito first promise to pardon collaborators?: 17(th)? August|August 17
    How many female soldiers fought in Tito's army?: 100,?000
    How many US fliers did the Chetniks help get out in 1944?: \b356\b
    Who did Churchill send as his standing envoy to Tito?: Maclean
    How many POWs were freed in the Ozbalt raid?: \b132\b
    How many sentries did the Partisans overpower at Ožbalt?: eighteen|\b18\b
    When was the Partisan navy set up?: 19(th)? September|September 19\b|1942
    On what date did the Yugoslav royal army give up in 1941?: 17(th)? April|April 17
    What hat did Slovene Partisans use before the Titovka?: Triglavka
    What share of Croatia's Partisans were Serbs in late 1941?: \b77\b
    Who commanded the 1st Proletarian Assault Brigade?: ""
    How many Partisans died at the Battle of Poljana?: ""
    Who was the president of ZAVNOH?: ""
- documents: [{wiki: 29}]
  questions:
    Who was Romney's running mate?: Ryan
    How many Senate seats did the GOP drop in 2012?: \b(2|two)\b
    What share of Latinos backed Bush when he ran for re-election in 2004?: \b44\b
    How much of the black vote did McCain get?: \b4 ?(%|percent)|^4$
    Who suggested what the Republican Party should be called?: Greeley
    Which president set up the EPA?: Nixon
    How many senators did the GOP have left after the 1934 midterms?: \b25\b
    Who was the first Republican to run for the White House?: Fr[eé]mont
    What share of Republicans accept that people cause global warming?: \b23\b
    Who did Ike beat to become the GOP nominee?: Taft
    How many changes did Priebus recommend after the 2012 defeat?: \b219\b
    What share of Republicans would go to a relative's gay wedding?: \b56\b
    Who headed the GOP governors' group in 2014?: Christie
    What year did Bobby Jindal win the Louisiana governorship?: ""
    Who chairs the National Republican Senatorial Committee?: ""
    What share of Mormons backed Romney in 2012?: ""
- documents: [{wiki: 37}]
  questions:
    When did Rotterdam officially become a city?: '1340'
    How many people live in Rotterdam itself?: 630,?383
    Where does Rotterdam's harbour rank globally?: \b10(th)?\b|tenth
    How many people died in the German air raid on Rotterdam?: \b900\b
    On what day did the Luftwaffe hit Rotterdam?: 14(th)? May|May 14
    Who sculpted The Destroyed City in Rotterdam?: Zadkine
    How tall is the Witte Huis?: \b45\b|\b148\b
    When did Van Nelle get its UNESCO listing?: '2014'
    How many times has Feyenoord been Dutch champion?: fourteen|\b14\b
    Which city did Rotterdam beat to stage the start of the Tour de France?: Utrecht
    What was Rotterdam's airport called before?: Zestienhoven
    How many world bests did swimmer Zus Braun set?: \b(6|six)\b
    Who conducts Rotterdam's orchestra?: S[eé]guin
    How many spectators does De Kuip hold?: ""
    When did Aboutaleb become Rotterdam's mayor?: ""
    Who designed the Erasmus Bridge?: ""
- documents: [{wiki: 41}]
  questions:
    Who came up with Oxford's dreaming spires nickname?: Arnold
    Who had Oxford Castle built?: Oyly
    When was Balliol set up?: '1263'
    How many died in Oxford's St Scholastica riot?: \b93\b
    Which commander took Oxford in the Civil War?: Fairfax
    How far was the train trip from Oxford to London through Denham?: 55\.75|89\.7
    When did Oxford United move into the Kassam?: '2001'
    Where did Oxford United play before their current stadium?: Manor Ground
    How many cars fit in Oxford's park and ride?: 4,?930
    Who started Morrell's brewery?: Tawney
    When did Morrell's shut down?: '1998'
    Who purchased Morrell's pubs when the brewery shut?: Cannon
    When did Oxford's Six TV go off air?: '2009'
    How many fans does the Kassam Stadium hold?: ""
    Who directed the Oxford music film Anyone Can Play Guitar?: ""
    How much did the Ashmolean's revamp cost?: ""
- documents: [{wiki: 42}]
  questions:
    Who took over from Harold Evans at the Sunday Times?: Giles
    Who vouched for the Hitler Diaries?: Trevor.Roper
    When did the Wapping picketing finish?: '1987'
    When did Marie Colvin join the Sunday Times?: '1985'
    How many online-only customers did the Sunday Times have in 2014?: 59,?000
    When did the Sunday Times put up its paywall?: July 2010|^(in |since )?2010
    When did the Sunday Times come to Android?: August 2011|^(in )?2011
    Who did Alice Cornwell sell the Sunday Times to?: (?<!Sassoon )(?<!Rachel )Beer
    When did Sunday Times sales first hit a million?: '1960'
    Who shot the first cover of the Sunday Times Magazine?: Bailey
    Who first led the Sunday Times Insight unit?: Irving
    What was the Sunday Times originally called?: New Observer
    Who runs the Sunday Times in Scotland?: Allardyce
    How much did Murdoch pay for the Sunday Times?: ""
    What year did Ian Fleming leave the Sunday Times?: ""
    Who edits the Sunday Times Travel Magazine?: ""
