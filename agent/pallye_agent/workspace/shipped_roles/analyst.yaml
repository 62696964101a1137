format: 1
title: 분석가
description: 비교, 원인, 예측, 이상 변화, 테스트 기간, 예산 변경, 소진 속도, 지난 가설의 결과.
work: 상세 분석
tools: [get_metrics, compare_periods, explain_change, compare_ads, forecast_range, review_card, scan_changes,
  days_for_test, budget_change, check_pace, calculate]
prefix: a
