"""A step for a scripted language model that replies by what it is asked for: to read, to write, or to check."""

import re
from collections import Counter

_SOURCE = re.compile(r"^\[([CS]\d+)\] <source>\n[^\n]*\n(.*?)\n</source>", re.MULTILINE | re.DOTALL)
_SENTENCE = re.compile(r"^(\d+)\. <source>(.*)</source> (.*)", re.MULTILINE)


def passages_in(prompt):
    return dict(_SOURCE.findall(prompt))


def label_of(words, prompt):
    return min((label for label, text in passages_in(prompt).items() if words in text), default="C99")


def reading(*readings, **fields):
    """Each reading is a quote, then perhaps a value, then perhaps other fields. Its label is looked up."""

    def reply(prompt):
        def one(quote, value="", more=None):
            return {"label": label_of(quote.split(" …")[0], prompt), "quote": quote, "value": value} | (more or {})

        return {"readings": [one(*([each] if isinstance(each, str) else each)) for each in readings], **fields}

    return reply


def judging(*true, false=(), each_alone=False):
    """Supports the sentences that hold one of `true`, and so rejects the controls."""

    def reply(prompt):
        def check(number, sentence, labels):
            verdict = "supported" if any(each in sentence for each in true) and "not true" not in sentence else ""
            verdict = verdict or ("contradicted" if any(each in sentence for each in false) else "unsupported")
            evidence = [{"label": each, "quote": passages_in(prompt)[each]} for each in re.findall(r"\w+", labels)]
            return {"sentence": int(number), "evidence": evidence, "verdict": verdict, "each_alone": each_alone}

        return {"checks": [check(*found) for found in _SENTENCE.findall(prompt)]}

    return reply


def gullible(prompt):
    return {"checks": [each | {"verdict": "supported"} for each in judging()(prompt)["checks"]]}


class Roles:
    """`reads` may be a list, with a step for each round. In `writes`, `{{words}}` is the label of a passage."""

    def __init__(self, reads, writes="NO_ANSWER", checks=None):
        self._steps = {"read": reads if isinstance(reads, list) else [reads], "write": [writes]}
        self._steps["check"] = [checks or judging()]
        self.prompts = {role: [] for role in self._steps}

    @property
    def calls(self):
        return Counter({role: len(prompts) for role, prompts in self.prompts.items()})

    def __call__(self, prompt):
        role = "read" if prompt.startswith("Find wh") else "check" if prompt.startswith("Check each") else "write"
        steps = self._steps[role]
        step = steps[min(len(self.prompts[role]), len(steps) - 1)]
        self.prompts[role].append(prompt)
        if isinstance(step, str):
            return re.sub(r"\{\{(.*?)\}\}", lambda found: f"[{label_of(found[1], prompt)}]", step)
        return step(prompt) if callable(step) else step
