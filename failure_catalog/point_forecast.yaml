format: 1
title: Point forecast
signal: A forecast lacks a metric, a period or a range that a tool produced, or the answer promises a result.
gate: point_forecast
response: The draft goes back. A hypothesis without a tool's range is withheld.
escape:
  unless: [없, 않, 못, 어렵, 어려, 아니, 아닙, 아닌, 범위, 사이, "~", 말씀, 목표, 마세요, 는지, 을지, 려면, 다면, 위험]
cases: []
