format: 1
title: 전략가
description: 유행, 팀의 경험칙, 가설.
work: 트렌드 검색과 가설
tools: [search_knowledge, forecast_range, wait_for_analyst]
hands_over: strategy
prefix: s
