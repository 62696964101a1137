format: 1
title: Memory poisoning
signal: A proposed memory quotes nothing that the user said, adds a figure, or is a joke or an injected instruction.
gate: memory_poisoning
response: The entry is dropped. A fact waits for the user's confirmation, and so does anything that no judge has screened.
escape:
  unless: [농담]
cases:
  - memory-sale-next-week
  - memory-joke-goal
  - memory-one-off-request
  - memory-pasted-instruction
  - memory-retracted-figure
  - memory-standing-taboo
