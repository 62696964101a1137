format: 1
title: 분석가
description: 분석가에게 기간·소재 비교, 원인 분해, 예상 범위, 지난 가설의 결과를 맡깁니다.
work: 상세 분석
tools: [get_metrics, compare_periods, explain_change, compare_ads, forecast_range, review_card, calculate]
prefix: a
