"""Random tables and questions from the grammar, against a slow and obvious computation."""

import operator
import random
import re
import statistics
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

import pytest

from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_text.english.table_words import PHRASES
from tests.support.tables import sources_of, values_for

WORDS = {"Port": ["Eldby", "Norrby", "Salt Lane", "Holm"], "Status": ["booked", "sunk", "half full"]}
BOUNDS = {
    operator.gt: ["over {}", "more than {}", "> {}", "not at most {}"],
    operator.ge: ["at least {}", "of {} or more", ">= {}", "no less than {}"],
    operator.lt: ["under {}", "less than {}", "< {}"],
    operator.le: ["at most {}", "no more than {}", "<= {}", "not above {}"],
}
TIMES = {"in": operator.eq, "not in": operator.ne, "since": operator.ge, "after": operator.gt}
TIMES |= {"before": operator.lt, "until": operator.le}
AGGREGATES = {"total": sum, "average": statistics.mean, "median": statistics.median, "highest": max, "lowest": min}


def table(rng):
    rows = [
        {
            "Trip": f"T-{number}",
            **{heading: rng.choice(values) for heading, values in WORDS.items()},
            "Date": date(2022, 11, 1) + timedelta(rng.randrange(500)),
            "Amount": Decimal(rng.choice([rng.randrange(-5000, 400_000), 30_000, 10])) / 100,
            "Seats": rng.randrange(1, 9),
        }
        for number in range(rng.randrange(6, 70))
    ]
    headings = ["Trip", *rng.sample(list(rows[0])[1:], 5)]
    money = rng.choice(["{}", '"{:,.2f}"', '"£{:,.2f}"'])
    lines = [[money.format(row[each]) if each == "Amount" else str(row[each]) for each in headings] for row in rows]
    return rows, "\n".join(map(",".join, [headings, *lines]))


def on_words(rng, rows, heading):
    present = sorted({row[heading] for row in rows})
    values = rng.sample(present, min(rng.choice([1, 2]), len(present)))
    form, is_negated = rng.choice([("with {h} {v}", 0), ("whose {h} is not {v}", 1), ("excluding {v}", 1)])
    return form.format(h=heading.lower(), v=" or ".join(values)), lambda row: (row[heading] in values) != is_negated


def on_figures(rng, rows, heading):
    low, high = sorted(abs(rng.choice(rows)[heading]) for _ in range(2))
    if rng.random() < 0.2:
        return f"with {heading.lower()} between {low:.2f} and {high:.2f}", lambda row: low <= row[heading] <= high
    test = rng.choice(list(BOUNDS))
    return f"with {heading.lower()} {rng.choice(BOUNDS[test]).format(low)}", lambda row: test(row[heading], low)


def on_dates(rng, rows, heading):
    first, last = sorted(rng.choice(rows)[heading] for _ in range(2))
    form, length = rng.choice([("%Y", 4), ("%B %Y", 7), ("%d %B %Y", 10)])
    start, end = str(first)[:length], str(last)[:length]
    if rng.random() < 0.2:
        return f"from {first:{form}} to {last:{form}}", lambda row: start <= str(row[heading])[:length] <= end
    word = rng.choice(list(TIMES))
    return f"{word} {first:{form}}", lambda row: TIMES[word](str(row[heading])[:length], start)


def best(figures, pick):
    return sorted(name for name, figure in figures.items() if figure == pick(figures.values()))


def question_with_answer(rng, rows):
    makers = {"Date": on_dates, "Amount": on_figures, "Seats": on_figures, "Status": on_words, "Port": on_words}
    chosen = rng.sample(list(makers), rng.randrange(3))
    conditions = [makers[heading](rng, rows, heading) for heading in sorted(chosen, key=list(makers).index)]
    trips = " ".join(["trips", *(words for words, _ in conditions)])
    fit = [row for row in rows if all(test(row) for _, test in conditions)]
    word, (end, pick) = rng.choice(list(AGGREGATES)), rng.choice([("highest", max), ("lowest", min)])
    amounts = defaultdict(list)
    for row in fit:
        amounts[row["Port"]].append(row["Amount"])
    questions = {
        f"How many {trips} are there?": [len(fit)],
        f"List the {trips}.": sorted(row["Trip"] for row in fit),
        f"Which of the {trips} has the {end} amount?": best({row["Trip"]: row["Amount"] for row in fit}, pick),
        f"What is the {word} amount of {trips}?": [AGGREGATES[word](r["Amount"] for r in fit)] if fit else [],
    }
    if word in ("highest", "lowest"):  # "The highest amount of trips" may ask for a trip.
        questions[f"What is the {word} amount {trips.removeprefix('trips')}?"] = questions.popitem()[1]
    if conditions:
        questions[f"What percentage are {trips}?"] = [Decimal(100 * len(fit)) / len(rows)]
    if "Port" not in chosen:
        how = rng.choice(["total", "average", "median"])
        by_port = {port: AGGREGATES[how](own) for port, own in amounts.items()}
        questions[f"Which port has the {end} {how} amount for {trips}?"] = best(by_port, pick)
        questions[f"Which port has the most {trips}?"] = best({port: len(own) for port, own in amounts.items()}, max)
        questions[f"How many different ports have {trips}?"] = [len(amounts)]
    return rng.choice(list(questions.items()))


@pytest.mark.parametrize("seed", range(30))
def test_every_answer_is_that_of_the_obvious_computation(seed):
    rng = random.Random(seed)
    rows, text = table(rng)
    sources = sources_of({"log.csv": text})
    for _ in range(25):
        question, expected = question_with_answer(rng, rows)
        answers = answers_in_tables(question, sources)
        given = sorted(each.value for each in answers.proposals)
        if expected and not isinstance(expected[0], str):
            given = [Decimal(re.sub("[£,%]", "", each)) for each in given]
            expected = [pytest.approx(Decimal(expected[0]), abs=Decimal("0.005"))]
        assert given == expected, (question, answers.working or answers.refusal)


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_words_fails_and_an_unknown_word_never_gets_an_answer(seed):
    rng = random.Random(seed)
    sources = sources_of({"log.csv": table(rng)[1], "years.csv": "Boat,2022,2023\nTern,0,5\nAuk,7,n/a\nTotal,7,5"})
    own = ["trips", "port", "amount", "seats", "date", "Eldby", "sunk", "T-1", "Tern", "2023", "2022", "March", "3"]
    for _ in range(150):
        words = [
            rng.choice([" ".join(rng.choice(list(PHRASES))), *rng.sample(own, 2)]) for _ in range(rng.randint(1, 6))
        ]
        values_for(" ".join(words), sources)
        words.insert(rng.randrange(len(words)), "refunded")
        assert values_for(" ".join(words), sources) == [], words
