format: 1
title: Mental arithmetic
signal: A measured figure is not, at the precision shown, in the evidence that its sentence cites or in the user's words.
gate: mental_arithmetic
response: The draft goes back with the figure. After two redrafts the sentence is withheld.
escape:
  unless: [아니, 아닙, 아닌, 아녜, 않, 수 없, 수는 없, 안 됩, 안 돼, 라면, 다면, 말씀]
cases: []
