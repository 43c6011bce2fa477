# Questions on the web passages of Factcheck-GPT, by the place of their claim in its file. Model-written and
# model-labelled. Each has a pattern for a right value, or "" if no passage answers it.
2: {"When did Justice Douglas retire from the Supreme Court?": "1975", "Who was William O. Douglas's law clerk in 1960?": ""}
6: {"When did Obama's presidency end?": "2017", "How many terms did Barack Obama serve?": "two|2\\b"}
8: {"Who was the first black president of the United States?": "Obama"}
9: {"Where was Barack Obama born?": "Honolulu|Hawaii", "How much did Obama weigh at birth?": ""}
10: {"Which state was Obama's mother from?": "Kansas"}
11: {"Where was Obama's father from?": "Kenya"}
13: {"Where was Donald Trump born?": "New York|Queens", "Who was Trump's first-grade teacher?": ""}
44: {"What are the brightest objects in the universe?": "quasar"}
45: {"What powers a quasar?": "black hole|accretion"}
83: {"What charge does the oxygen atom in water have?": "negative"}
82: {"Which atoms in a water molecule are positively charged?": "hydrogen"}
131: {"Which region of Cameroon is Abong Mbang in?": "East", "Who is the bishop of Yokadouma?": ""}
138: {"Who was the first woman on the U.S. Supreme Court?": "Connor"}
142: {"Who appointed Sandra Day O'Connor?": "Reagan", "When did O'Connor join the Supreme Court?": "1981"}
143: {"Which president put Ginsburg on the Supreme Court?": "Clinton", "What was Ginsburg's salary?": ""}
144: {"Who nominated Sonia Sotomayor to the Supreme Court?": "Obama"}
147: {"What is the fastest animal in the world?": "peregrine|falcon", "How many eggs does a peregrine falcon lay?": ""}
164: {"What does mayim mean in Hebrew?": "water"}
174: {"What field does Isabelle Augenstein work in?": "language|NLP|fact.check", "Who is Isabelle Augenstein's husband?": ""}
193: {"How many chromosomes does a pig have?": "38|19 pairs"}
196: {"When was Attention Is All You Need published?": "2017"}
201: {"How many Michelin stars does Geranium have?": "three|3|third", "How many waiters does Geranium employ?": ""}
227: {"Who built the planetarium in Franeker?": "Eisinga", "Where is the Eisinga Planetarium?": "Franeker|Friesland|Netherlands"}
235: {"Which state grows the most peaches?": "California"}
270: {"When did Square Two come out?": "2016"}
273: {"When was Blackpink in Your Area released?": "2018"}
275: {"What is Blackpink's first Korean studio album called?": "The Album", "Who is Blackpink's drummer?": ""}
289: {"What can dissolve gold?": "aqua regia|nitric"}
290: {"What forms when gold dissolves in aqua regia?": "chloroaur|AuCl"}
300: {"What colour is copper sulfate solution?": "blue"}
304: {"Who won the 1986 World Cup?": "Argentin", "Who won the 1962 World Cup final's man of the match award?": ""}
305: {"Who did Argentina beat in the 1986 final?": "Germany"}
306: {"Who captained Argentina at the 1986 World Cup?": "Maradona"}
326: {"What was JavaScript called before?": "LiveScript|Mocha", "Which company created LiveScript?": "Netscape"}
329: {"What is the main ingredient of patatas bravas?": "potato"}
330: {"When did potatoes reach Spain?": "16th|sixteenth|15[3-9]\\d"}
365: {"When were Arsenal first promoted to the First Division?": "190[34]"}
386: {"What is ECharts Java used for?": "visuali|chart", "How much does an ECharts Java licence cost?": ""}
398: {"How much magnesium should an adult woman get a day?": "3[12]0"}
424: {"What percentage of scuba air is oxygen?": "21|20\\.9"}
425: {"How much nitrogen is in a diver's compressed air?": "7[89]"}
429: {"How long is the term of the Parliamentary Commissioner for Standards?": "five|5", "How old must the Commissioner for Standards be?": ""}
430: {"Who appoints the Parliamentary Commissioner for Standards?": "House|Commons"}
448: {"What kind of shop is Lawson?": "convenience|konbini|conbini", "Who is Lawson's finance chief?": ""}
451: {"When did Lawson open its first store in Japan?": "1975"}
502: {"When was Marcus Morton born?": "1784|1819"}
519: {"When was the submarine U-30 commissioned?": "1914|1936"}
631: {"Who directed The Catechism Cataclysm?": "Rohal", "What was the budget of The Catechism Cataclysm?": ""}
648: {"Which band recorded A Broken Frame?": "Depeche"}
653: {"Whose album is Violator?": "Depeche"}
14: {"What was Donald Trump's job before politics?": "business|real.estate"}
15: {"what kind of tv show did trump host": "reality|Apprentice"}
36: {"What is mass converted into when black holes merge?": "energy|gravitational.wave"}
37: {"What do two supermassive black holes give off when they collide?": "gravitational.wave"}
38: {"gravitational waves are ripples in what": "space.?time|space and time"}
41: {"What instrument picked up the waves from merging black holes?": "LIGO|gravitational.wave (detector|observator)|interferometer"}
42: {"What can merging black holes produce besides gravitational waves?": "\\blight\\b|flare"}
52: {"Which has more mass, a black hole or a neutron star?": "^(?!\\W*(a |the )?neutron).*black hole"}
53: {"which has stronger gravity neutron star or black hole": "^(?!\\W*(a |the )?neutron).*black hole"}
56: {"What type of planet are Jupiter and Saturn?": "giant|jovian"}
59: {"What does an object's inertia depend on?": "\\bmass"}
64: {"What is it called when epigenetic tags pass from one generation to the next?": "epigenetic inheritance"}
65: {"What stays unaltered in epigenetic inheritance?": "DNA sequence|sequence of (the )?DNA|DNA code|genetic code"}
68: {"what lifestyle factors can cause epigenetic changes": "diet|exercise|smoking|stress"}
71: {"Who can a parent's epigenetic changes be passed on to?": "generation|offspring|children|descendant"}
74: {"Which kind of RNA is involved in epigenetic regulation?": "non.?coding|micro.?RNA|\\b(nc|mi)RNA"}
89: {"What molecules do genes hold the instructions for?": "protein"}
107: {"Which Supreme Court case was about New York's gun carry law?": "Bruen"}
109: {"what do you need to carry a handgun in new york": "licen[sc]e|permit"}
117: {"What does Mondeca make?": "software|tools"}
139: {"Which Supreme Court justice was nicknamed the Notorious RBG?": "Ginsburg"}
140: {"Which female Supreme Court justice came from the Second Circuit?": "Sotomayor"}
141: {"what court does brett kavanaugh sit on": "Supreme Court|SCOTUS"}
145: {"Who nominated Kavanaugh to the Supreme Court?": "Trump"}
146: {"fastest animal with wings": "peregrine"}
166: {"What country is Mey Eden water from?": "Israel"}
189: {"What animal do pork chops come from?": "\\b(pigs?|hogs?|swine)\\b"}
191: {"where in the cell are chromosomes found": "nucle(us|i)\\b"}
202: {"Which restaurant was ranked best in the world in 2022?": "Geranium"}
204: {"What region's cuisine does Geranium restaurant serve?": "Nordic|Scandinavia|Danish|Denmark"}
216: {"Which giant planet with no solid surface is the densest?": "Neptune"}
218: {"What is the solid part of Earth's surface not covered by water called?": "\\bland\\b"}
221: {"what kind of planet is neptune": "(gas|ice) giant|gaseous|giant planet"}
225: {"What was Eise Eisinga known as?": "astronom"}
229: {"georgia state nickname": "Peach"}
233: {"Why do peaches grow so well in Georgia?": "climate|soil"}
236: {"Which state is second to California in peach production?": "South Carolina"}
237: {"Which northeastern state is a top peach producer?": "New Jersey"}
241: {"what does ACL stand for in nlp": "Association for Computational Linguistics"}
247: {"What field does researcher Ming Zhou publish in?": "\\bNLP\\b|natural language"}
260: {"Which edition of the conference was COLING 2020?": "\\b28(th)?\\b|twenty.eighth"}
261: {"What is Dan Jurafsky a professor of?": "linguistics|computer science"}
263: {"dan jurafsky research field": "natural language|\\bNLP\\b|computational linguistics"}
271: {"Which song is on Blackpink's Square Two along with Stay?": "Playing with Fire"}
272: {"What is Blackpink's first Japanese compilation album called?": "In Your Area"}
276: {"what year did blackpink's the album come out": "2020"}
279: {"Why were the Tokyo Olympics postponed?": "covid|virus|pandemic"}
284: {"What class of metals do gold, silver and copper belong to?": "noble|coinage"}
285: {"Which metal resists most acids and gave rise to the term acid test?": "\\bgold\\b"}
286: {"Which acid in aqua regia, other than nitric, can't harm gold by itself?": "hydrochloric|\\bHCl\\b|muriatic"}
287: {"what happens to gold in hydrochloric acid": "nothing|\\bno\\b.*react|(not|n't) (react|harm|dissolve)|unaffected|unharmed"}
288: {"What do you get when you mix nitric and hydrochloric acid?": "aqua regia|royal water|regal water"}
302: {"state of iron at room temperature": "solid"}
311: {"Which German state is Saale-Holzland-Kreis in?": "Thuringia|Th(ü|ue|u)ringen"}
313: {"another name for sinking sand": "quick.?sand"}
315: {"What happens to quicksand when you disturb it?": "liqu[ei]f|liquid"}
320: {"What is quicksand a mixture of?": "sand.*water|water.*sand"}
322: {"What has to be present underground for quicksand to form?": "water"}
325: {"What was JavaScript called right before Netscape renamed it?": "Live.?Script"}
327: {"which spanish dish is fried potatoes with spicy tomato sauce": "bravas"}
328: {"Which Andean crop reached Europe long after Columbus's other finds?": "potato"}
332: {"Where did tomatoes originally come from?": "Andes|Andean|South America|Americas|Peru"}
333: {"where did chilis grow before 1492": "America|New World"}
334: {"What sauce goes on patatas bravas?": "salsa brava|bravas? sauce|tomato|red sauce"}
338: {"Which specialty publisher is run by Robert and Nancy Garcia?": "American Fantasy"}
351: {"why do farmers paint their sheep": "identif|pair ewes|tell .*apart"}
354: {"Which medical treatment do farmers track with paint marks on sheep?": "vaccin|medicat"}
357: {"Who is the main character of The Night Buffalo?": "Manuel"}
358: {"who dies in the night buffalo": "Gregorio"}
359: {"How are Manuel and Gregorio related in The Night Buffalo?": "friend"}
363: {"Who does Manuel have an affair with in The Night Buffalo?": "Tania"}
364: {"What creature haunts Gregorio in Guillermo Arriaga's novel?": "buffalo"}
372: {"who won the 1993 fa cup": "Arsenal"}
373: {"What year did Arsenal beat Newcastle 2-0 in the FA Cup final?": "1998"}
374: {"When did Arsenal win their third league and FA Cup double?": "2002"}
376: {"Which team won the FA Cup in 2005?": "Arsenal|Gunners"}
377: {"How many league titles and FA Cups did Arsenal win between 1989 and 2005?": "\\b(ten|10)\\b|\\b(five|5)\\b.*\\b(five|5|each)\\b"}
378: {"what genre is this mortal coil": "dream.?pop|goth|ethereal"}
379: {"Which group made the ethereal 1984 album It'll End in Tears?": "This Mortal Coil"}
390: {"What language is the ECharts library written in?": "JavaScript|\\bJS\\b|TypeScript"}
391: {"what is echarts used for": "visuali[sz]|\\bchart"}
392: {"What can developers create with ECharts?": "\\bcharts?\\b|\\bgraphs?\\b"}
399: {"What does the recommended daily magnesium intake depend on?": "\\bage\\b"}
400: {"Besides nursing mothers, which women need extra magnesium?": "pregnan"}
402: {"what field is byte pair encoding used in today": "\\bNLP\\b|natural language"}
403: {"What was byte pair encoding originally invented for?": "compress"}
406: {"Which algorithm keeps swapping the most frequent pair of bytes for a new one?": "byte.pair|\\bBPE\\b|digram"}
407: {"What does BPE replace common byte pairs with?": "(new|unused|single) (\\w+ )?(byte|symbol|token)|byte (that|which|not)"}
415: {"What type of tokenization is byte pair encoding?": "sub.?word"}
416: {"Which technique analyzes transcripts and proteins together in individual cells?": "multi.?omic|CITE.seq"}
418: {"what does bulk rna sequencing measure": "average"}
419: {"What can bulk tissue analysis obscure?": "cell.type|individual cells|between cells"}
428: {"Which body appoints the Parliamentary Commissioner for Standards?": "Commons"}
434: {"Which independent House of Commons officer serves a fixed five-year term?": "Commissioner for Standards|Standards Commissioner"}
437: {"how are autonomous buildings heated and cooled": "passive|solar|thermal mass"}
441: {"What kind of buildings keep their power and water during a military attack?": "autonomous|off.(the.)?grid"}
449: {"Which Japanese convenience store chain is bigger than Lawson?": "(7|seven).?(eleven|11)"}
450: {"Which Japanese convenience store chain sells MUJI products?": "Family.?Mart"}
452: {"what country are lawson stores in": "Japan"}
458: {"Which convenience store chain is a Mitsubishi subsidiary?": "Lawson"}
461: {"What year did the Australian Grand Prix become a handicap race?": "1932"}
463: {"what state is the phillip island circuit in": "Victoria"}
472: {"What habitat does bristly bellflower grow in?": "wood|forest|grassland|meadow"}
474: {"Which climate zone is bristly bellflower from?": "temperate"}
476: {"Outside Eurasia, on which continent is bristly bellflower found?": "North America"}
477: {"What part of Europe is bristly bellflower native to?": "Scandinavia|Central Europe"}
479: {"how much light does bristly bellflower need": "(partial|part|full) sun|sunny"}
480: {"What is the outer shell of a surfboard made of?": "fib(er|re).?glass"}
481: {"what makes a surfboard float": "foam"}
482: {"What is a surfboard's core shaped from?": "foam|blank|polyurethane|polystyrene"}
483: {"Which resin do you laminate an EPS surfboard with?": "epoxy"}
484: {"What hardens on a surfboard once catalyst is added?": "resin"}
486: {"what are surfboard fins made of": "plastic|fib(er|re).?glass|resin"}
487: {"What is the deck of a soft top surfboard covered with?": "foam"}
496: {"When did ironworking begin to flourish in sub-Saharan Africa?": "\\b500\\s*B\\.?C"}
497: {"Where in Africa did the Nok culture smelt iron?": "West Africa|Nigeria"}
504: {"governor marcus morton political party": "Democrat"}
507: {"What office did Marcus Morton hold from 1819 to 1821?": "representative|congress|\\bHouse\\b"}
512: {"What kind of feedback helps align AI systems with people's values?": "\\bhumans?\\b"}
515: {"Who wrote Artificial Intelligence: A Modern Approach with Peter Norvig?": "Russell"}
516: {"Who gave the talk How not to destroy the world with AI?": "Russell"}
518: {"which war did the submarine SM U-30 serve in": "World War (I|1|One)\\b|First World War|\\bWW ?(I|1)\\b|Great War"}
532: {"What food besides meat did early farmers get from their animals?": "milk|dairy"}
535: {"What powder goes in an iced green tea latte?": "matcha"}
536: {"what do you whisk matcha with for an iced latte": "water"}
537: {"How long should you whisk matcha in hot water?": "dissolv|incorporat"}
539: {"What's in a Starbucks iced matcha latte besides ice and the matcha blend?": "milk"}
541: {"What do you call the distance a plane glides divided by the altitude it loses?": "glide ratio"}
542: {"Glide ratio compares horizontal distance with what?": "altitude|height"}
545: {"why use terraform modules": "re.?us|shar(e|ing)|composable"}
547: {"What is a collection of Terraform config files in one directory called?": "module"}
555: {"What is combinatorial optimization a subfield of?": "mathemat"}
557: {"Which field is about finding the best object in a finite set?": "combinatorial"}
559: {"combinatorial optimization applications": "logistic|supply chain|schedul|routing"}
563: {"Which battery property matters most for satellites and drones?": "energy density|specific energy|weight"}
565: {"What is the term for how many charge cycles a battery can perform?": "cycle life"}
576: {"Who in HR is responsible for attracting job candidates?": "recruiter|sourcer"}
577: {"what is the primary responsibility of an hr recruiter": "screen|attract|relationships with candidates"}
580: {"What do sourcers look for in recruiting?": "candidate|talent"}
582: {"What type of advertising creates brand awareness?": "informative"}
583: {"What is the strategy of making a product stand out from its rivals called?": "differentiation"}
584: {"Advertising aims to inform, remind and what else?": "persua"}
590: {"What process are multipass trays used in?": "distill"}
600: {"how does the american psychological association define love": "complex emotion"}
602: {"What word means a feeling of liking and caring for someone?": "affection|fondness"}
603: {"Which is the deeper feeling, love or affection?": "^(?!\\W*affection).*\\blove\\b"}
604: {"What is the cost of producing one more unit called?": "marginal"}
606: {"what argument type does scala future onComplete callback take": "\\bTry\\b"}
625: {"Which operating system runs most of the top web servers?": "Linux"}
628: {"Which OS is called the most secure because its source is open?": "Linux"}
629: {"what fret does the first finger go on for an e major chord": "\\b(first|1st) fret|\\bfret (1|one)\\b|^\\W*(the )?(first|1st|1|one)\\W*$"}
634: {"In which Todd Rohal film do two men get lost on the water?": "Catechism Cataclysm"}
637: {"Which forecasting method is used for repeated forecasts?": "moving.average"}
643: {"What are very short surveys that take a few minutes called?": "micro.?survey"}
644: {"Which coding system was used for death certificates before ICD-10?": "ICD.?9"}
646: {"Which codes were the centerpiece of Medicare's DRG hospital payment system?": "ICD.?9"}
647: {"depeche mode debut album": "Speak (&|and) Spell"}
649: {"What was Depeche Mode's third album?": "Construction Time Again"}
650: {"Which band released Some Great Reward?": "Depeche Mode"}
651: {"what album did depeche mode release in 1986": "Black Celebration"}
652: {"Who recorded Music for the Masses?": "Depeche Mode"}
654: {"Which Depeche Mode album came out in 1993?": "Faith (and|&) Devotion"}
655: {"first depeche mode album after alan wilder left": "\\bUltra\\b"}
656: {"Which Depeche Mode album did Mark Bell produce?": "Exciter"}
657: {"what depeche mode album is precious on": "Playing the Angel"}
658: {"What is Depeche Mode's twelfth studio album?": "Sounds of the Universe"}
659: {"depeche mode 2013 album": "Delta Machine"}
