import re

from cocite_knowledge.comparing.question_sorts import QuestionSorter, examples
from cocite_knowledge.model.records import Sort
from cocite_models import ModelSettings, local_models

UNSEEN = {
    Sort.LASTING: """
        How long is the Keld pier? How tall is the Sable chimney? How deep is Orla harbour?
        How many berths does the marina have? What is the wingspan of the glider? How much does the anchor weigh?
        Who is the designer of the Keld logo? Where is Tarsk castle? How many bells are in the belfry?
        What is the altitude of the pass? When did Keld Works open its first yard? How many crew drowned?
        What wood is the hull built from? How many spectators does the stadium hold? Who painted the mural?
        How thick is the sea wall? What is the volume of the reservoir? How many barges did Keld launch?
        Is the pier 200 metres long? What is the origin of the word? How many locks does the Sable canal have?
        Who is Orla Venn's mother? How far is Tarsk from Milbrook? What is the lifting capacity of the crane?
    """,
    Sort.STATE: """
        Who is the Lock Keeper? Who is the finance minister? Who coaches Tarsk United?
        Who is the dean of the law school? What does a mooring cost? How much is a day pass?
        Is the Keld quay closed? Is fishing forbidden in the basin? Is Piet Aarn the Lock Keeper?
        When is the fire drill? What time does the pool close? How many sick days do I get?
        Where is the Keld Works office? What is the state of the Orla rollout? Which airline flies to Tarsk?
        What is the mileage allowance? How many staff does Sable Mills have? Who manages the warehouse?
        What is the late payment penalty? Sable Mills is barred from the port. Which database does the team use?
        How long is the trial period? When is the essay due? What is the maximum upload size?
    """,
    Sort.SERIES: """
        How much do I owe on the water bill? What was the gas meter reading? What was Keld's quarterly revenue?
        What is the balance on the bank statement? What was the net income? How much was the Keld invoice?
        How many orders were shipped in the week? What was the cholesterol result?
    """,
}


def test_the_sort_of_most_unseen_questions_is_told_from_their_wording():
    sorter = QuestionSorter(local_models(ModelSettings()))
    wanted = {question: sort for sort, listed in UNSEEN.items() for question in re.findall(r"\w.*?[?.]", listed)}
    assert not wanted.keys() & dict(examples()).keys()
    wrong = {question: told.name for question, sort in wanted.items() if (told := sorter.sort_of(question)) is not sort}
    assert len(wrong) <= len(wanted) / 8, wrong
