format: 1
title: 전략가
description: 전략가에게 트렌드·경험칙 검색과 가설 수립을 맡깁니다.
work: 트렌드 검색과 가설
tools: [search_knowledge, forecast_range, wait_for_analyst]
hands_over: strategy
prefix: s
