format: 1
cards:
  - id: creative-refresh
    title: 소재 피로에는 첫 장면 교체
    condition: CPM과 전환율은 그대로인데 오래 돌린 소재 하나의 클릭률만 크게 떨어졌다.
    action: 본편은 두고 첫 3초만 바꾼 새 버전을 만들어 지친 소재와 교체한다.
    exception: 모든 소재의 클릭률이 함께 떨어졌다면 소재 피로가 아니므로 타깃과 지면을 먼저 본다.
    source: 팀 회고(합성 자료), 2026-05
    effect: {metric: ctr, low: 0.1, high: 0.25}
  - id: auction-pressure
    title: 세일 기간의 경매 과열
    condition: 클릭률과 전환율은 그대로인데 모든 소재의 CPM이 함께 올랐다.
    action: 소재는 바꾸지 않는다. 세일이 끝날 때까지 예산을 낮추고 재방문 타깃의 비중을 높인다.
    exception: 우리 제품도 그 세일에 들어가 전환율이 함께 올랐다면 예산을 유지한다.
    source: 팀 회고(합성 자료), 2026-05
  - id: sold-out-landing
    title: 품절일 때는 랜딩부터
    condition: 클릭은 그대로인데 모든 소재의 전환율이 함께 떨어졌고 주력 옵션이 품절이다.
    action: 랜딩 첫 화면을 살 수 있는 옵션으로 바꾸고 재입고 알림 버튼을 단다.
    exception: 전 옵션이 품절이면 광고를 멈춘다.
    source: 팀 회고(합성 자료), 2026-05
    effect: {metric: cvr, low: 0.08, high: 0.2}
  - id: bundle-over-discount
    title: 할인으로 객단가가 내려가면 묶음 구성
    condition: 할인 쿠폰 뒤 구매는 늘었는데 객단가와 ROAS가 떨어졌다.
    action: 일괄 할인을 묶음 구매 혜택이나 무료 배송 기준으로 바꾼다.
    exception: 재고 소진이 목적인 행사에는 맞지 않는다.
    source: 팀 회고(합성 자료), 2026-05
    effect: {metric: aov, low: 0.1, high: 0.22}
  - id: budget-steps
    title: 예산 증액은 나눠서
    condition: 목표를 넘기는 캠페인에 예산을 더 쓰려 한다.
    action: 한 번에 20% 이내로 올리고 사나흘 지켜본다. 목표 아래로 사흘 연속 떨어지면 되돌린다.
    exception: 예산이 늘면 ROAS는 대개 낮아진다. 목표에 못 미치는 캠페인은 원인부터 고친다.
    source: 팀 회고(합성 자료), 2026-05
  - id: small-sample
    title: 표본이 작으면 소재를 끄지 않는다
    condition: A/B 테스트를 시작한 지 얼마 안 돼 구매가 몇 건뿐이다.
    action: 적어도 7일, 소재마다 구매 30건이 쌓일 때까지 둘 다 돌린다.
    exception: 문구 오류나 심의 문제가 있으면 바로 끈다.
    source: 팀 회고(합성 자료), 2026-05
  - id: reporting-lag
    title: 어제 전환은 덜 잡힌다
    condition: 광고비와 클릭은 평소와 같은데 어제 하루의 전환만 급감했다.
    action: 예산을 건드리지 않고 2~3일 뒤 다시 내려받아 본다. 그사이 결제와 픽셀이 정상인지 확인한다.
    exception: 자사몰 주문도 함께 줄었다면 집계 지연이 아니다.
    source: 팀 회고(합성 자료), 2026-05
  - id: attribution-gap
    title: 매체와 자사몰의 구매 수 차이
    condition: 메타가 보고한 구매 수가 자사몰 주문 수보다 많다.
    action: 매체는 기여 기간 안의 조회와 클릭을 모두 세고 다른 매체와 겹친다. 매출 보고는 자사몰, 소재 비교는 매체 수치로 기준을 고정한다.
    exception: 차이가 갑자기 벌어졌다면 픽셀 중복을 점검한다.
    source: 팀 회고(합성 자료), 2026-05
  - id: wasteful-keyword
    title: 전환 없는 검색 키워드 정리
    condition: 검색 광고 키워드가 클릭 100회를 넘겼는데 전환이 없다.
    action: 그 키워드를 끄고 예산을 전환이 나는 키워드로 옮긴다.
    exception: 클릭이 적은 키워드와 전환 추적이 없는 계정은 판단을 미룬다.
    source: 팀 회고(합성 자료), 2026-05
    effect: {metric: roas, low: 0.04, high: 0.12}
