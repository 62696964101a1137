format: 1
category: null
source: 추천·보증 등에 관한 표시·광고 심사지침(2024-12-01 시행)
checked: 2026-12-31
rules:
  - id: disclosure-first
    required_in_sponsored: true
    patterns: ['^\W{0,4}(?:광고|협찬|유료 ?광고|대가성 ?광고|상품 ?협찬)(?![가-힣])', '^[^\n.]{0,50}(?:제공|지급|지원|협찬|수수료를|원고료를) ?받(?:아|았|고|습)']
    reason: 대가를 받은 게시물은 글의 맨 앞에서 그 사실을 밝혀야 합니다.
    instead: 첫 줄을 "#광고"나 "유료 광고"로 시작합니다.
