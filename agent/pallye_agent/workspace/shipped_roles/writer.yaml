format: 1
title: 작가
description: 카피, 실험 계획, 브리프, 카드뉴스, 문구 검토.
work: 문안 작성
tools: [check_copy, calculate]
hands_over: deliverable
prefix: w
