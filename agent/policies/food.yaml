format: 1
category: food
except_in: <disclaimer> <caution>
lists:
  helps: <improves> 좋[은아다습] 이[기겨] 걱정 관리 물리[치쳐] 떨어[지져뜨] 안걸 명약 환자 ward
rules:
  - id: disease
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항 제1호
    justified: 2026-12-31
    reason: 식품이 질병을 예방하거나 낫게 한다고 읽히는 표현입니다.
    instead: 맛, 원료, 영양 성분의 함량을 사실대로 말합니다.
    claims:
      - words: <disease> 탈모 항암 항염증? 소염 항바이러스 anti(?:cancer|inflammat(?:ory|ion)|viral) cancers?
      - words: 치료 완치
        except_in: 치료(?:사|비|센터)
      - words: 암
        near: <helps> 죽[이여]
        except_in: 암(?:막|꽃게|게|소|퇘지|탉|컷|반|염|실|호|기|요|그럼|치|놈|수)
      - words: 감기
        near: <helps> 기운
        except_in: (?:입|혀|면|착|촥|쫙|짝|척|휘|돌돌|포크|젓가락)[가-힣]{0,5}감기 감기(?:는맛|는식감|듯)
      - words: 통풍
        near: <helps> 요산
        except_in: 통풍(?:[이과도]?(?:잘|좋|안|원활|되|가능)|구|용|성|을위|시[켜키]) .*(?:보관|상자|포장|건조|말[린려]).*
      - words: 비만 염증 통증 두통 기침 가래 설사 불면 우울 코로나 질병 만병 여드름 이명 갱년기 속쓰림 위장병
        near: <improves> 에좋 통치
        except_in: (?:배송|택배|재료|준|냄|갈|바|굴|참가)비만 가래떡 설사[가-힣]{0,6}(?:라도|해도)
      - words: cures? heals? treats? prevents? lowers?
        near: disease cold flu pain illness bloodpressure 질병

  - id: drug-like
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항 제2호
    justified: 2026-12-31
    reason: 식품을 의약품처럼 보이게 하는 표현입니다.
    instead: 원료와 만드는 방법, 먹는 상황을 말합니다.
    claims:
      - words: >-
          자양강장제? 강장제 (?:간장|위장|감기|변비|혈압|당뇨|다이어트|살빼는|잠오는|키크는|치료|관절|두통)약 특효약 만병통치 보약
          (?:소화|수면|진통|해열|피로회복|정력|해독|항생|이뇨|식욕억제|신경안정|발모)제 공진단 경옥고 십전대보탕 비아그라 위고비 인슐린 명현
        except_in: 간장약(?:간|불|[0-9]) 밥이보약 잠이보약
      - words: 약
        near: 대신 끊[고으어] 필요없
        except_in: 약(?:간|불|과|밥|식|[0-9]|[한두세네]|속|수)

  - id: deceptive
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항 제4호·제5호
    justified: 2026-12-31
    reason: 근거가 정해져 있지 않은 말이나 체험기, 전문가의 보증으로 효능을 내세우면 소비자를 기만하는 광고가 됩니다.
    instead: 원료와 맛을 말하고, 후기는 맛과 편리함에 대한 것만 씁니다.
    claims:
      - words: 슈퍼푸드 수퍼푸드 superfoods? 디톡스 detox(?:ify|ifying)? 해독
        except_in: (?:디지털|도파민|스마트폰|sns|digital|암호|레시피).{0,6}(?:해독|디톡스|detox)
      - words: 독소 노폐물 숙변 toxins?
        near: <removes> 배출 빼[내주줘] 빠[지져] 비[워우] 청소 씻어 flush
      - words: "[0-9]+(?:kg|킬로|키로|인치|cm|센티)"
        near: 빠[졌져지짐] 뺐 감량 줄었 컸 자랐 쪘 lost
      - words: 혈압 혈당 간수치 콜레스테롤 당화혈색소 수치 몸무게 체중 뱃살 허리둘레 통증
        near: 정상 떨어졌 내려[갔왔] 내렸 낮아졌 잡혔 줄었 빠졌 사라졌 좋아졌 들어갔
      - words: (?:먹|마시|마셨|드시|드셨|챙겨)(?:고|더니|었더니|었는데|는데|니)
        near: 나았 완쾌 병이 아프던
      - words: <doctor>
        near: <endorses>
        except_in: (?:구매|참여|교환|환불|수령|재구매)의사 의사[가를](?:있|없|밝) .*(?:상담|상의|진료).* 병원(?:앞|옆|근처|건너|맞은)

  - id: disparagement
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항 제6호
    justified: 2026-12-31
    reason: 다른 업체나 그 제품을 깎아내리는 표현입니다.
    instead: 우리 제품의 특징만 말합니다.
    claims:
      - words: 타사 경쟁사 타업체 타브랜드 (?:다른|남의|옆)(?:회사|업체|브랜드|집|가게|제품) 시중 시판 대기업 [a-z]사(?:제품|의|는|처럼)
        near: 싸구려 저질 저급 쓰레기 범벅 덩어리 투성이 가짜 엉터리 해로 유해 불량 비위생 속[이여지] 눈속임 값싼 [일에]뿐 불과 질낮 형편없 못믿 못먹 찌꺼기 달리

  - id: health-function
    source: &functional 식품 등의 표시·광고에 관한 법률 제8조 제1항 제3호
    justified: 2026-12-31
    reason: &needs_status 그 기능을 인정받고 사전 심의를 거친 건강기능식품만 쓸 수 있습니다.
    instead: 열량이나 성분의 함량, 먹는 상황을 말합니다.
    allowed_with: 건강기능식품 건기식
    claims:
      - words: 영양제 건강기능식품 건기식 항산화 antioxidants?
      - words: (?:장|간|눈|뼈|관절|위|혈관|두뇌|뇌|잇몸|전립선|피부|갱년기|심장|기관지)[이가을를]?(?:건강|튼튼) guthealth
      - words: 장 배변 장운동 간기능 혈행 혈액순환 혈당 혈압 콜레스테롤 중성지방 기억력 집중력 인지력 수면의?질 피로 정력
        near: 개선 조절 강화 증진 향상 완화 회복 해소 도움 원활 활발 튼튼 낮[춰추] 억제 감소 관리 에좋
        except_in: (?:[0-9한두세네첫]|된|간|쌈|초|고추|양념|비빔|전통|집)장 장(?:보|을보|을담|맛|바구니|류)
      - words: 쾌변

  - id: weight-loss
    source: *functional
    justified: 2026-12-31
    reason: *needs_status
    instead: 열량이나 당류의 함량, 먹는 상황을 말합니다.
    allowed_with: 체지방 다이어트 <any_function>
    claims:
      - words: 다이어트 diet weightloss fatburn(?:ers?|ing)? slimming
        except_in: (?:포장|패키지|가격|플라스틱|용기|지출|탄소|쓰레기|냉장고)[은는도]?다이어트 다이어트는내일
      - words: 체지방 체중 뱃살 내장지방 군살 살 지방 식욕
        near: 감소 감량 줄[어여이] 분해 연소 컷 억제 태[워우] 빠[지져진집] 빼[주줘는기] 쏙
        except_in: (?:[게닭목속햇순]|가슴|다리|생선|새우|삼겹|갈비|조갯|꽃게)살 살(?:을?발라|코기|만|짝|살|얼음|수|때) 지방.{0,8}(?:우유|고기|부위|손질|걷어|함량) .*(?:배송|기름|가시|뼈).*

  - id: immunity
    source: *functional
    justified: 2026-12-31
    reason: *needs_status
    instead: 들어 있는 영양 성분과 함량을 말합니다.
    allowed_with: 면역 <any_function>
    claims:
      - words: 면역력? immun(?:e|ity)

  - id: growth
    source: *functional
    justified: 2026-12-31
    reason: *needs_status
    instead: 들어 있는 영양 성분과 함량을 말합니다.
    allowed_with: 성장 <any_function>
    claims:
      - words: 키[가를도]?(?:성장|크는|크게|커[지져요]|쑥쑥|키[워우]|자라)
        except_in: (?:쿠|위스|터|스|럭|밀|참)키.*

  - id: hangover
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항, 제9조
    justified: 2026-12-31
    reason: 인체 적용 시험과 자율 심의가 있어야 쓸 수 있습니다.
    instead: 맛과 마시는 상황을 말합니다.
    allowed_with: 숙취 <any_test>
    claims:
      - words: 숙취 hangovers? 술[이을]?(?:확|싹|빨리|금방|바로|번쩍)?(?:깨|깬|깹)

  - id: rank
    source: 식품 등의 표시·광고에 관한 법률 제8조 제1항 제7호
    justified: 2026-12-31
    reason: 순위나 최초라는 말에는 조사 기관과 기간 같은 근거가 있어야 합니다.
    instead: 조사 기관과 기간을 함께 밝히거나 순위를 뺍니다.
    allowed_with: 순위 1위 조사 최초
    claims:
      - words: <rank> 최초
        except_in: <named_survey> 최초(?:[0-9]|구매|주문|가입|결제|개봉|배송|한번)
