format: 1
groups: []
