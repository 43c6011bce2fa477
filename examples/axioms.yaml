# What a fact must respect to become Gold. Without axioms, nothing does.
- id: sane-fares
  statement: A fare is between 0 and 500.
  rule: {predicate: fare, min: 0, max: 500}

- id: no-self-purchase
  statement: No company acquires itself.
