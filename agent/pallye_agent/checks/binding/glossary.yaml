# The closed lists that figures are bound with. A workspace adds to them in agent/glossary.yaml.
# Case and spaces do not count. A name may stand under several metrics.
format: 1
metrics:
  spend:
    names: [광고비, 광고 비용, 광고 지출, 비용, 지출, 지출액, 지출 금액, 집행액, 집행비, 집행 금액, 소진액, 소진 금액, 쓴 돈, 들어간 돈, 나간 돈, 쓴 금액, 예산,
      매체비, spend, cost]
    verbs: [썼, 써, 쓰, 쓴, 씀, 집행, 소진, 태웠, 태운, 태우, 태워, 투입, 나갔, 나간, 들여, 들인, 들였, 사용, 들어갔, 들어간, 들었, 든, 듭니, 들어요]
    adds: true
  impressions:
    names: [노출, 노출 수, 노출량, 노출 횟수, 임프레션, impressions, impression]
    verbs: [노출]
    adds: true
    better: higher
  clicks:
    names: [클릭, 클릭 수, 클릭량, 클릭 횟수, 링크 클릭, 유입, 유입 수, 유입량, clicks, click]
    verbs: [클릭, 눌렀, 눌렸, 눌린, 유입]
    adds: true
    better: higher
  conversions:
    names: [전환, 전환 수, 전환 건수, 전환량, 구매, 구매 수, 구매 건수, 구매량, 주문, 주문 수, 주문 건수, 주문량, 판매, 판매량, 판매 건수,
      결제 건수, conversions, conversion, purchases, purchase, orders, conv]
    verbs: [팔렸, 팔린, 팔리, 팔려, 팔림, 팔았, 판매, 구매, 전환, 주문, 결제]
    adds: true
    better: higher
  revenue:
    names: [매출, 매출액, 전환 매출, 전환값, 전환 가치, 구매액, 구매 금액, 판매액, 판매 금액, 수익, 번 돈, 광고비 대비 매출, revenue, sales]
    verbs: [벌었, 벌어, 벌고, 벌며, 벌면, 번, 어치, 결제]
    adds: true
    better: higher
  ctr:
    names: [클릭률, 클릭율, 클릭 비율, CTR]
    ratio: [clicks, impressions]
    better: higher
  cvr:
    names: [전환율, 전환률, 구매율, 구매 비율, 전환 비율, CVR]
    ratio: [conversions, clicks]
    better: higher
  cpc:
    names: [CPC, 클릭 단가, 클릭 비용, 클릭비, 클릭당, 클릭당 비용, 클릭당 단가, 클릭당 광고비, 유입 단가, 유입당, 유입당 비용, 단가, 회당, 건당]
    ratio: [spend, clicks]
    better: lower
  cpm:
    names: [CPM, 노출 단가, 노출 비용, 노출당 비용, 천 회당, 천 회당 비용, 천 회 노출, 천 번 노출, 천 번에, 천 회에, 노출 천 회, 노출 천 번, 단가,
      천 회 노출당, 천 회 노출당 비용, "1,000회당", "1,000회당 비용", "1,000회 노출당", "1,000회 노출당 비용", "1,000회 노출에", "1,000번 노출에",
      "노출 1,000회당", "노출 1,000회에", "노출 1,000번에", "1,000회 노출 비용", "1,000회 노출 단가", 1000회당, 1천 회당]
    ratio: [spend, impressions]
    per: 1000
    better: lower
  cpa:
    names: [CPA, CPP, CAC, 전환 단가, 전환 비용, 전환당, 전환당 비용, 전환당 단가, 전환당 광고비, 구매 단가, 구매 비용, 구매당, 구매당 비용, 구매당 단가,
      구매당 광고비, 주문당, 주문당 비용, 주문당 광고비, 결과당 비용, 획득 비용, 획득 단가, 건당, 건당 비용, 건당 광고비, 단가]
    ratio: [spend, conversions]
    better: lower
  roas:
    names: [ROAS, 로아스, 수익률, 광고 수익률, 광고비 대비 매출, 광고비 대비 수익]
    ratio: [revenue, spend]
    better: higher
  aov:
    names: [객단가, AOV, 평균 주문 금액, 평균 주문액, 평균 구매 금액, 평균 구매액, 평균 결제 금액, 주문 금액, 주문 단가, 평균 구매 단가, 건당, 건당 매출,
      주문당, 주문당 매출, 주문당 금액, 구매당 매출, 구매당 금액]
    ratio: [revenue, conversions]
    better: higher
  reach:
    names: [도달, 도달 수, 도달 인원, reach]
    verbs: [도달, 닿았]
    better: higher
  frequency: {names: [빈도, 노출 빈도, frequency], ratio: [impressions, reach], counted: true}
  carts: {names: [장바구니, 장바구니 담기, 장바구니 수, carts, cart], verbs: [장바구니, 담겼, 담았], adds: true, better: higher}
  leads: {names: [리드, 잠재 고객, leads], adds: true, better: higher}
  cart_rate: {names: [장바구니 담기율, 담기율, 장바구니율, 장바구니 전환율], better: higher}
  cpl: {names: [CPL, 리드당, 리드당 비용, 리드 단가, 단가], ratio: [spend, leads], better: lower}
  views: {names: [조회 수, 재생 수, 재생 횟수, 영상 재생, 동영상 재생, 3초 재생, views], adds: true, better: higher}
  budget: {names: [예산, 일예산, 입찰가, budget], setting: true}
  price: {names: [정가, 판매가, 할인가], setting: true}
  roi: {names: [ROI, 마진, 마진율, 이익, 순이익, 이익률, 영업 이익]}
  bounce_rate: {names: [이탈률, 이탈율, 반송률]}
  repurchase_rate: {names: [재구매율, 재구매률]}
  engagement_rate: {names: [참여율, 반응률, 저장률, 조회율, 재생률, 완주율]}

# Other names for a subject in the data.
subjects:
  meta: [메타]
  naver: [네이버]
  kakao: [카카오]
  google: [구글]
  tiktok: [틱톡]
  amazon: [아마존]
  coupang: [쿠팡]
  naver_gfa: [GFA]
  instagram: [인스타그램, 인스타]
  facebook: [페이스북, 페북]
  youtube: [유튜브]
  reels: [릴스]
  feed: [피드]
  stories: [스토리]
  male: [남성, 남자]
  female: [여성, 여자]
  mobile: [모바일]
  video: [영상, 비디오, 동영상]
  image: [이미지]
  carousel: [캐러셀]
  catalog: [카탈로그]
  review: [리뷰]
  unboxing: [언박싱]
  lookbook: [룩북]
  retargeting: [리타겟, 리타겟팅, 리타게팅]
  retarget: [리타겟, 리타겟팅, 리타게팅]
  주말(토·일): [주말]
  평일(월~금): [평일, 주중]
  control: [대조군, 대조안, 컨트롤]
  test: [테스트, 실험군, 테스트군]

words:
  # Subjects
  whole: [전체, 캠페인, 계정, 통틀어, 총계, total]
  former: [전자]
  latter: [후자]
  some: [소재, 소재별, 키워드, 키워드별, 광고별, 그룹, 그룹별, 세트, 매체, 매체별, 채널, 채널별, 지면, 지면별, 플랫폼, 플랫폼별, 연령, 연령대, 연령별, 상위, 하위, 1위, 1등,
    꼴찌, 한쪽, 버전, 두 안, 두 광고, 이 광고, 그 광고]
  several: [양쪽, 둘 다, 셋 다]
  others: [나머지, 다른, 그 외, 그 밖]
  without: [빼면, 빼고, 뺀, 빼도, 빼서, 제외, 없이는]

  # Alone, one of these is an ordinary word, even if it is part of a subject's name.
  common: [광고, 비교, 기간, 성과, 결과, 기준, 효과, 효율, 데이터, 분석, 사본, 복사, 추천, 진행, 운영, 마케팅, 확인, 교체, 최종, 한 달, 오늘, 정리, 고객, 제품, 관리,
    보고서, 실험, 시작, 완성, 안내, 추가, 같은, 가장, 다시, 지표]

  # These say which measure is meant. The second follow the 75% of a video.
  all_clicks: [전체 클릭 기준, 전체 클릭으로, (전체), (전체 클릭)]
  watched: [재생, 시청, 지점, 구간, 조회, 완주, 완료, 까지, 이상]

  # Periods
  today: [오늘, 금일]
  yesterday: [어제]
  two_days_ago: [그제, 그저께, 이틀 전]
  this_week: [이번 주, 금주]
  last_week: [지난주, 저번 주, 지난 한 주]
  two_weeks_ago: [지지난주, 저저번 주, 2주 전, 전전주]
  this_month: [이번 달, 이달, 금월, 당월]
  last_month: [지난달, 저번 달]
  two_months_ago: [지지난달, 두 달 전, 전전달]
  this_year: [올해, 금년]
  last_year: [작년, 지난해, 전년, 1년 전]
  # After one of these, 14일 counts days.
  counted: [있는, 뺀, 제외한, 기록된, 집계된, 집행된, 집행한, 남은, 나머지]
  a_week: [주간, 한 주, 한 주간, 한 주 전체, 일주일]
  a_month: [월간, 한 달, 한 달 전체]
  day_after: [다음 날, 이튿날]
  weekend: [주말]
  weekdays: [평일, 주중]
  latest: [지금, 현재, 최근, 요즘, 이번, 이번 기간, 마지막 날, 마지막 주]
  week_before: [전주, 그 전주, 직전 주, 이전 주, 앞 주, 앞선 주, 한 주 전, 일주일 전, 1주 전, 1주일 전, WoW, 전주비]
  month_before: [전월, 전달, 그 전달, 직전 달, 이전 달, 한 달 전, MoM, 전월비]
  day_before: [전날, 전일, 하루 전, DoD, 전일비]
  # These name a period and compare with it at once.
  against: [WoW, MoM, DoD, 전주비, 전월비, 전일비]
  two_days_before: [이틀 전]
  two_weeks_before: [2주 전, 두 주 전]
  before: [이전, 직전, 그 전, 앞선, 종전, 기존, 예전, 원래, 처음, 초반, 초기, 첫날, 첫 달, 평소, 전 기간, 전 분기, 그 전 분기]
  any_period: [지난 분기, 이번 분기, 한때, 일별, 날마다, 매주, 주별, 월별, 매달, 그날, 당일, 그때, 당시, 그다음, 전반, 후반, 이후, 날은, 날에, 날도, 날이, 날엔]
  future: [이번 주말, 오는 주말, 내일, 모레, 다음 주, 담주, 차주, 내주, 다음 달, 내달, 앞으로, 향후, 다가오는, 남은 기간, 월말까지]

  # Directions. A change is over time, unless something else is named to compare with. A comparison needs that name.
  up: [증가, 상승, 급등, 급증, 폭등, 폭증, 반등, 성장, 올랐, 올라, 오른, 오르, 오름, 늘었, 늘어, 늘고, 늘며, 늘면서, 늘긴, 늘지, 늚, 뛰었, 뛰어, 뛰며, 뛰면서,
    뛴, 튀었, 튀어, 튄, 치솟, 높아졌, 높아진, 높아지, 높아져, 높아짐, 많아졌, 많아진, 많아지, 많아져, 커졌, 커진, 커지, 커져, 비싸졌, 비싸진, 비싸지,
    비싸져, 비싸짐, 불었, 불어, 느는, "↑"]
  down: [감소, 하락, 급락, 급감, 폭락, 절감, 내렸, 내려, 내린, 내림, 떨어, 줄었, 줄어, 줄고, 줄며, 줄면서, 줄긴, 줄지, 빠졌, 빠진, 빠지, 빠져, 빠짐, 낮아졌,
    낮아진, 낮아지, 낮아져, 낮아짐, 적어졌, 적어진, 작아졌, 작아진, 싸졌, 싸진, 싸지, 싸져, 싸짐, 저렴해졌, 저렴해진, 저렴해져, 꺾였, 꺾인, 주저앉,
    깎였, 주는 데, 사라졌, 쪼그라, "↓"]
  # These say which way only straight after a figure, as in 20% 늘렸다.
  raised: [늘리, 늘린, 늘려, 늘렸, 늘림, 올리, 올린, 올려, 올렸, 높인, 높였, 높여, 증액, 확대, 키우, 키운, 키워, 키웠, 끌어올, 밀어 올]
  cut: [내리, 줄이, 줄인, 줄여, 줄였, 줄임, 낮추, 낮춘, 낮춰, 낮췄, 깎았, 깎아, 깎은, 덜어, 감액, 축소, 삭감, 끌어내, 아꼈, 아낀]
  improved: [개선, 호전, 회복, 향상, 좋아졌, 좋아진, 좋아지, 좋아져, 좋아짐, 나아졌, 나아진, 나아지, 나아져]
  worsened: [악화, 나빠졌, 나빠진, 나빠지, 나빠져, 나빠짐, 안 좋아]
  higher: [높, 많, 비싸, 비싼, 비쌉, 비쌌, 비쌈, 큽, 컸, 크고, 크다, 커요, 웃돌, 웃도, 웃돕, 상회, 초과, 넘었, 넘습, 넘어, 넘겼, 넘는, 더 썼, 더 쓰, 더 써, 더 쓴, 더 들, 더 듭, 더 팔,
    더 벌, 더 나왔]
  lower: [낮, 적었, 적은, 적습, 적고, 적어, 적다, 적게, 적지, 적음, 싸, 싼, 쌉, 쌌, 쌈, 저렴, 작았, 작은, 작습, 작고, 작아, 밑돌, 밑도, 밑돕, 하회, 미달, 못 미, 모자,
    부족, 덜]
  better: [좋, 낫, 나은, 나았, 나아요, 나아서, 우수, 앞섭, 앞서고, 앞서요, 앞섰, 효율적]
  worse: [나쁘, 나쁜, 나쁩, 나빴, 나빠, 부진, 저조, 뒤처, 뒤집니, 안 좋, 못합, 못했]
  than: [보다, 대비, 比, 에 비해, 에 비하면, 와 비교, 과 비교, 랑 비교, 와 견주, 과 견주, 와 달리, 과 달리, 와 비슷, 과 비슷, 와 같, 과 같, 와 거의, 과 거의, 와의, 과의]
  superlative: [가장, 제일]
  first: [1위, 1등]
  # Straight after a direction or a figure, these take it back.
  denied: [않, 아니, 아닙, 아닌, 아녜, 는지, 은지]
  # A few words after 올랐다고, these take it back.
  doubted: [않, 없, 어렵, 어려, 이르, 이릅, 일러, 조심, 힘들, 힘듭, 무리, 안 됩, 마세요]

  # What kind of figure it is
  each: [각각, 순서대로, 차례로, 차례대로]
  difference: [차이, 격차, 증감, 증감률, 변화, 변화율, 변동, 변동률, 오르내, 폭, 더, 갭, 남았, 남은, 남아, 남습, 적자, 손해, 손실, 흑자, 잔액, 여유, 낙폭, 상승분, 하락분, 증가분, 감소분, 그중, 그 가운데]
  share: [비중, 점유율, 차지, 몰려, 몰렸]
  contribution: [몫, 기여, 기여도, 기여분, 영향, 지분, 차지, 요인, 때문, 탓, 상승분, 하락분, 증가분, 감소분]
  total: [합계, 합산, 합쳐, 합치, 합친, 합하, 합해, 합한, 합이, 합은, 더하, 더한, 더해, 누적, 누계, 총, 모두, 통합, 묶어, 묶으]
  worked: [나누면, 나눈, 나눠, 곱하면, 곱한, 곱해, 계산하면, 환산, 역산]
  throughout: [내내, 연속, 줄곧, 매일, 빠짐없이]
  daily: [하루, 일평균, 매일, 일일, 1일 평균]
  average: [평균, 월평균, 주평균]
  goal: [목표, 목표치, KPI, 기준선, 달성률, 손익 분기, 본전]
  bound: [하한, 상한, 최소, 최대, 최저, 최고, 범위, 구간, 적어도, 많아야, 보수적, 사이]
  least: [하한, 최소, 최저, 적어도]
  most: [상한, 최대, 최고, 많아야]
  forecast: [예상, 전망, 예측]
  attributed: [말씀, 주신, 보신, 하신, 적으신, 가져오신, 라면, 다면, 가정]
  # With one of these in its sentence, a figure of the user's is a condition or an aim.
  supposed: [라면, 다면, 려면, 춰야, 여야, 려야, 어야, 와야]

  with_vat: [부가세 포함, 부가세를 포함, 부가세가 포함, 부가세까지, VAT 포함]
  less_vat: [부가세 제외, 부가세를 제외, 부가세 별도, 부가세를 빼, 부가세를 뺀, 부가세 빼, 부가세 뺀, VAT 제외, VAT 별도]

  # Words that hug a figure
  about: [약, 대략, 대충, 거의, 정도, 가량, 쯤, 안팎, 내외, 꼴, 수준, 전후]
  over: [넘, 이상, 을 초과, 를 초과, 을 웃, 를 웃]
  just_over: [남짓, 대, 조금 넘]
  under: [미만, 이하, 이내, 아래, 밑으로, 밑이, 밑입, 을 밑, 를 밑, 안쪽, 안 되, 안 됩, 안 돼, 안 됐, 못 미, 못 되, 채 안, 닿지 못, 미치지 못]
  # After a goal or a figure of the user's, these say that a value is on one side of it.
  exceeds: [넘었, 넘습, 넘어요, 넘겼, 넘어섰, 넘네, 웃돌았, 웃돕, 초과했]
  meets: [달성했, 달성한, 달성 중, 달성하고, 충족했, 충족합, 충족하고, 충족한, 지켰, 지키고, 맞췄, 맞추고 있, 안에 들, 안으로 들, 안쪽, 채웠,
    관리됐, 관리되고, 유지됐, 유지되고, 유지 중]
  falls_short: [밑돌았, 밑돕, 밑돌아요, 못 미쳤, 못 미칩, 못 미쳐요]
  near: [가까이, 가까운, 가깝, 가까워, 육박, 근접]
  # After 100% or 95%, these make it say how sure something is.
  certain: [확신, 확실, 장담, 보장, 안전, 정확, 일치, 신뢰, 범위, 구간]
  # A small count beside one of these is a thing to do or a thing that exists, and no result.
  things: [소재, 광고, 게시물, 포스팅, 콘텐츠, 영상, 릴스, 쇼츠, 카피, 문구, 시안, 키워드, 캠페인, 가설, 실험, 테스트, 테스트 결제, 테스트 주문, 인플루언서,
    크리에이터, 체험단, 모델, 후기, 자료, 주, 매주, 월, 매월, 일주일, 한 달, 격주]
