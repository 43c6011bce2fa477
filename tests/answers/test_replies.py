def test_a_question_that_a_document_asks_and_answers_gets_that_reply(client):
    client.add_text("ask.md", "Is the pool heated?\n\nYes, from May.\n\nIs the gym heated?\n\nNo.", wait=False)
    client.add_text("form.md", "- [x] The roof is sound\n- [ ] The rent has been paid", wait=False)
    client.add_text("blank.md", "- [ ] The kiln has been fired")
    questions = ["Is the pool heated?", "Is the gym heated?", "Has the rent been paid?", "Has the kiln been fired?"]
    assert [client.ask(each).values for each in questions] == [["yes"], ["no"], ["no"], []]
