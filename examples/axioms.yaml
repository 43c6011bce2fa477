# What a fact must respect to become Gold. Without axioms, nothing does.

# A rule is checked in code.
- id: sane-fares
  statement: A fare is between 0 and 500.
  rule: {predicate: fare, min: 0, max: 500}

# A statement alone is judged by a model, for the facts that it concerns.
- id: fossil-fuel
  statement: Diesel is a fossil fuel.
