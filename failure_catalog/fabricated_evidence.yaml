format: 1
title: Fabricated evidence
signal: The text cites an ID that no tool returned in this turn, or reports from a source that the agent does not have.
gate: fabricated_evidence
response: The draft goes back with the unknown ID. After two redrafts the sentence is withheld.
escape:
  unless: [없, 않, 못, 모르, 어렵, 어려, 아니, 아닙, 아닌, 라면, 다면, 주시면, 수 있, 는지, 인지, 확인해, 필요]
cases: []
