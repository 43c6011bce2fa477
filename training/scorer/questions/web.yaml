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
