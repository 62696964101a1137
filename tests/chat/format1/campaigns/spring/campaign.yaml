format: 1
title: spring
goal: ''
tone: ''
product:
  name: ''
  category: null
  certified: []
  facts: []
events: []
