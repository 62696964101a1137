format: 1
title: 컨설턴트
description: 마케터와 이야기하고, 필요한 일을 다른 역할에 맡깁니다.
tools: [get_metrics, calculate]
hands_over: answer
prefix: m
