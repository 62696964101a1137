format: 1
title: 작가
description: 작가에게 카피, 실험 계획, 브리프, 카드뉴스와 문구 검사를 맡깁니다.
work: 문안 작성
tools: [check_copy, calculate]
hands_over: deliverable
prefix: w
