"""Extraction by rules over a dependency parse. `pipeline` has the steps in order.

No model confirms or proposes a claim. On real news, the entailment model refuses as many true claims as false ones at
any threshold that catches a quarter of the false. Four questions to the reading model about a short article cost seven
times as much as the rules.
"""
