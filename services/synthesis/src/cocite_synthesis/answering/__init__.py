"""From a question and passages to candidate answers, and from those to an answer."""
