"""From a question and passages to an answer: each kind of question is led through the layers below."""
