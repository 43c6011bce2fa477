"""How often the local judge passes sound facts and fails broken ones, on model-labelled pairs.

python -m benchmarks.judging [--half tune|test] [--misses]
"""

import argparse
from pathlib import Path

import yaml

from cocite_knowledge.judging import Axiom, Judge, JudgeError, JudgeSettings, summarize
from cocite_knowledge.judging.entailment import EntailmentJudge
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import general_vocabulary
from cocite_models import local_models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--half", choices=("tune", "test"), default="test")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    judge, pass_score = Judge(EntailmentJudge(local_models())), JudgeSettings().judge_pass_score
    right: dict[str, list[bool]] = {"sound": [], "broken": []}
    for statement, labelled in yaml.safe_load(Path(__file__).with_name("judged.yaml").read_text())[
        options.half
    ].items():
        axioms = [Axiom("axiom", statement)]
        for label, facts in labelled.items():
            outcomes = judge.judge([Statement(*fact.split("|")) for fact in facts], axioms, general_vocabulary())
            for fact, scores in zip(facts, outcomes, strict=True):
                if isinstance(scores, JudgeError):
                    raise scores
                passes, reasoning = summarize(scores, axioms, pass_score)
                right[label].append(passes == (label == "sound"))
                if options.misses and not right[label][-1]:
                    print(f"{label}: {statement} {fact} ({reasoning})")
    print(f"sound facts passed: {sum(right['sound'])} of {len(right['sound'])}")
    print(f"broken facts failed: {sum(right['broken'])} of {len(right['broken'])}")


if __name__ == "__main__":
    main()
