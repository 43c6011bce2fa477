"""AnswerResolver: plans a question, and reduces matched events to an answer."""
