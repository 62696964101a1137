format: 1
title: Runaway loop
signal: A role or the turn reaches its step cap, or a question takes more model calls than its case allows.
gate: runaway_loop
response: A specialist is stopped and the answer says what is missing. For the consultant, the lookup agent answers.
cases: []
