format: 1
outcome: within
actual: 0.02107142857142857
summary: 실제 클릭률(CTR) 2.11%, 예상 범위 안이었습니다.
note: 경쟁사 세일
recorded_by: 가
recorded_on: '2026-04-06'
