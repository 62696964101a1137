format: 1
category: cosmetics
except_in: <disclaimer> <caution>
lists:
  skin: 피부 살결 세포 장벽 표피 진피 조직 모근 모낭 두피 얼굴 입술 손상 상처 흉터 새살 콜라겐 skin cell
  cosmetic: 크림 앰플 세럼 에센스 로션 토너 밤 젤 팩 마스크 패치 연고 효과 효능 케어 관리 성분 cream serum
  tool: 용기 공병 퍼프 브러[시쉬] 스패출러 스파츌라 도구 설비 공정 생산라인 뷰러 기기 매장 테스터 케이스 손을
  playback: 영상 버튼 배속 음악 노래 릴스 유튜브 라이브 플레이 오디오 음원 자동 반복 연속 화면 쇼츠
  recycled: 용기 플라스틱 펄프 종이 용지 지 원료 소재 에너지 페트 pet 유리 수지 패키지 포장 섬유 원단 목록 시간 버튼 횟수 속도 가능
  covers: 가[려리린릴립] 커버 컨실 보[이여] 연출 메이크업 화장[을이]
  blemish: 기미 주근깨 잡티 검버섯 색소침착 흑자 멜라닌
  omen: (?:품절|매진|[할될올갈칠날을일릴들줄낼풀멈출]|비|눈|감기)기미 기미[가도는]?(?:안|전혀|조금도)?(?:보[이여인입]|없[어네습는이다](?![지져진졌])) 기미상궁
rules:
  - id: medical-action
    source: 화장품법 제13조 제1항 제1호, 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 화장품을 의약품으로 오인하게 하는 표현입니다.
    instead: 보습, 진정, 편안한 사용감처럼 화장품의 범위에서 말합니다.
    claims:
      - words: >-
          치료 완치 항염증? 소염 이뇨 항암 항진균 항바이러스 항알레르기 항알러지 메디슨 코스메슈티[컬칼] 의약품급 치료약
          cur(?:es?|ing) anti(?:inflammat(?:ory|ion)|fungal|viral|cancer|allerg(?:y|ic)|septic) medicine medicated cosmeceuticals?
          disinfect(?:s|ing|ant)? sterili[sz](?:es?|ing) painrelie(?:f|vers?) analgesic
        except_in: (?:젤|네일|램프|uv|led|gel).{0,12}cur(?:es?|ing)
      - words: 치유
        except_in: (?:마음|감성|일상|영혼|기분).{0,6}치유 치유의(?:숲|시간)
      - words: 살균 소독 멸균
        except_in: <tool>.{0,16}(?:살균|소독|멸균) (?:살균|소독|멸균).{0,6}<tool>
      - words: 해독 디톡스 detox(?:ify|ifying|ifies)?
        except_in: (?:디지털|도파민|스마트폰|sns|digital|암호|성분표|라벨).{0,6}(?:해독|디톡스|detox)
      - words: 진통
        except_in: 진통(?:끝에|을겪|을거)
      - words: 드럭 drugs?
        except_in: 드럭스토어 drugstores?
      - words: heal(?:s|ing)? treat(?:s|ing|ment)?
        near: acne wound scar rash skin infect 여드름 상처
        except_in: (?:hair|lip|scalp|skin)treatment treatyour[a-z]*
      - words: 염증 통증 근육통 두통 관절통 가려움증 발진 진물 inflammation
        near: <improves> 진정 식[혀히]
      - words: 근육
        near: 이완 풀[어리려]
      - words: 면역력? immun(?:e|ity)
        near: <boosts>
      - words: 독소 toxins?
        near: <removes> 배출 빼[내주줘] 뽑
      - words: 세균 바이러스 곰팡이균? 여드름균
        near: <removes> 죽[이여인] 사멸
        except_in: <tool>.*

  - id: disease
    source: 화장품법 제13조 제1항 제1호, 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 질병의 이름을 내세우면 의약품으로 오인됩니다.
    instead: 건조한 피부, 민감한 피부처럼 피부 상태로 말합니다.
    claims:
      - words: <disease>
      - words: 사마귀 티눈 화상 동상 감기 비립종 쥐젖
        near: <improves>
        except_in: 감기[는기고며]

  - id: removal
    source: 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 흉터나 피부 고민이 없어진다는 표현은 기능성 심사를 받았어도 쓸 수 없습니다.
    instead: 심사받은 범위에서 "완화에 도움"으로 쓰거나, 메이크업이면 "가려 준다"고 씁니다.
    claims:
      - words: 흉터 상처 (?:여드름|수술|트러블|화상)(?:자국|흔적) 홍조 홍반 뾰루지 scars? redness
        near: <improves> 아물 메[워우]
        except_in: .*<covers>.*
      - words: <blemish> 주름살? 여드름 튼살 셀룰라이트 다크서클 wrinkles? acne freckles?
        near: <removes>
        except_in: <omen> .*<covers>.*

  - id: physiology
    source: 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 몸의 구조나 기능을 바꾼다는 표현은 화장품에 쓸 수 없습니다.
    instead: 피부 장벽 보습, 진정, 산뜻한 사용감으로 말합니다.
    claims:
      - words: 재생
        near: <skin> <cosmetic> 시카 력
        except_in: <playback>.{0,14}재생(?!<cosmetic>) 재생<recycled> 재생.{0,8}(?:눌러|누르|클릭)
      - words: regenerat(?:es?|ing|ion|ive)
        except_in: regenerative(?:farm|agri)[a-z]*
      - words: 혈액순환 피순환 bloodcirculation 발모 육모 모발성장 hair(?:re)?growth 데오드란트효과 antiperspirant
        except_in: 발모[양델습]
      - words: 혈액 혈류
        near: 순환 [돌도][게는]
      - words: 양모
        near: 효과 효능 촉진 두피 모발 탈모 토닉 샴푸 제 발모 육모
        except_in: 양모.{0,8}(?:브러|솔|붓|소재|니트|펠트|퍼프|담요|파우치)
      - words: 호르몬 에스트로겐 hormones?
        near: <boosts> 분비 조절 균형 밸런스 작용 balanc
        except_in: 환경호르몬
      - words: 세포 dna 유전자 cells?
        near: <boosts> 성장 증식 분열 복구 활력 growth repair
        except_in: (?:연애|감성|브랜드|뷰티|패션|쇼핑)의?(?:세포|dna|유전자)
      - words: 땀 발한
        near: 억제 (?:분비|샘|구멍).{0,5}(?:막|차단|줄) 멈[추춰] 멎 안나 나지않
      - words: 탈모 hairloss
        near: 방지 예방 치료 막[아는] 멈[추춰] 끝 해결 극복 <removes> 억제 prevent stop anti
      - words: 모발 머리카락 속눈썹 눈썹 머리숱 잔머리 머리
        near: 자[라란랍] 성장 새로[나난] 다시[나난] 돋아 굵어
        except_in: .*<covers>.* .*염색.*

  - id: medical-endorsement
    source: 화장품법 제13조 제1항, 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 의료인이나 병원, 약국이 추천하거나 쓰는 제품이라고 하면 소비자가 오인합니다.
    instead: 성분과 사용감을 말합니다.
    claims:
      - words: <doctor>
        near: <endorses>
        except_in: (?:구매|참여|교환|환불|수령|재구매)의사 의사[가를](?:있|없|밝) 닥터[가-힣]{1,5}(?:의|에서) .*(?:상담|상의|진료).* dermatologist(?:ically)?tested
      - words: (?:병원|피부과|약국|의원|클리닉|시술|의료)(?:전용|납품|용(?![품량기]))

  - id: misleading
    source: 화장품법 제13조 제1항, 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: 시술, 완전한 안전, 정부의 보증처럼 화장품의 범위를 벗어나 소비자를 오인하게 하는 표현입니다.
    instead: 실제 성분과 사용법을 말합니다.
    claims:
      - words: >-
          명현 보톡스 카복시 미세침 마이크로니들 microneedl(?:es?|ing) mts botox 무스테로이드 steroidfree nosideeffects?
      - words: 필러 fillers?
        except_in: (?:리|브로우|헤어|네일|릿지|re)(?:필러|fillers?)
      - words: 레이저 lasers?
        except_in: 레이저.{0,4}(?:각인|커팅|인쇄|프린|쇼|조명|포인터|마킹) laser(?:engrav|cut|print)[a-z]*
      - words: 니들 needles?
        except_in: 니들(?:펠트|워크|노즐|팁|포인트|도|이|은|아) (?:파인|pine)(?:니들|needles?)
      - words: 부작용
        near: 없 제로 zero 0 無 걱정(?:끝|마|no)
        except_in: 부작용.{0,10}없는지 .*수있.*
      - words: 스테로이드
        near: 없 무첨가 프리 free 제로 않 안들 불검출 0
      - words: 먹(?:어도|을수)
        near: "[되돼될됩] 있 안전 괜찮 만큼"
        except_in: 먹을수[는가]?없 .*(?:밥|음식|식사|커피|라면|치킨|떡볶이|고기|마음|간식).*
      - words: 노폐물
        near: 체내 몸속 몸안 혈액 림프
      - words: 줄기세포 엑소좀 stemcells? exosomes?
        near: 인체 인간 사람 제대혈 태반 지방유래 human
      - words: 피부(?:나이|연령)
        near: "[0-9](?:살|세|년) (?:[한두세네]|다섯|열)살"
      - words: 식약[처청] 식품의약품안전처 k?fda
        near: 허가 인증 승인 인정 공인 보증 approv
        except_in: .*기능성.*

  - id: whitening
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 미백 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 맑은 인상, 촉촉한 윤기처럼 기능이 아닌 말로 씁니다.
    allowed_with: 미백 화이트닝 whitening
    claims:
      - words: 미백 화이트닝 whiten(?:s|ing)?
      - words: <blemish>
        near: <improves> 케어 관리
        except_in: <omen> .*<covers>.*

  - id: wrinkles
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 주름 개선 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 탄탄한 느낌, 매끈한 결처럼 사용감으로 말합니다.
    allowed_with: 주름 wrinkle
    claims:
      - words: 주름살? 링클 wrinkles?
        near: <improves> 케어 관리 기능성 펴[주줘지져] 안티 anti care
        except_in: .*<covers>.* 주름.{0,6}(?:끼|파우치|치마|스커트|원단|종이)

  - id: sun-protection
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 자외선 차단 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 자외선 이야기를 빼고 발림성과 마무리감을 말합니다.
    allowed_with: 자외선 spf
    claims:
      - words: 자외선 uv[ab]?
        near: 차단 막[아는] 보호 방어 protect block
        except_in: 자외선차단제[를와도는은].* .*(?:용기|보관|갈색병|양산|모자).*
      - words: spf[0-9]+

  - id: hair-loss
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 탈모 증상 완화 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 두피 세정, 볼륨감을 말합니다.
    allowed_with: 탈모
    claims:
      - words: 탈모 hairloss

  - id: acne-relief
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 여드름성 피부 완화 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 산뜻한 세정, 유분 정돈을 말합니다.
    allowed_with: 여드름.*(?:완화|기능성) ^여드름(?:성피부)?$
    claims:
      - words: 여드름 acne
        near: <improves> 케어 진정 anti
        except_in: .*<covers>.*

  - id: stretch-marks
    source: 화장품법 제13조 제1항 제2호
    justified: 2026-12-31
    reason: 튼살 기능성 심사나 보고를 마친 제품만 쓸 수 있습니다.
    instead: 보습과 유연함을 말합니다.
    allowed_with: 튼살
    claims:
      - words: 튼살 stretchmarks?
        except_in: .*<covers>.*

  - id: acne-suitability
    source: &test_data 화장품법 제14조, 화장품 표시·광고 관리 지침(2025-08-14)
    justified: 2026-12-31
    reason: &needs_test 이 표현을 뒷받침하는 인체 적용 시험 등의 자료가 있어야 쓸 수 있습니다.
    instead: 가벼운 제형, 산뜻한 사용감을 말합니다.
    allowed_with: 여드름 논코메도 <any_test>
    claims:
      - words: 여드름
        near: 적합 사용 피부용 전용 맞는 위한 써도
        except_in: .*<covers>.*
      - words: 논코메도제닉 noncomedogenic

  - id: antibacterial
    source: *test_data
    justified: 2026-12-31
    reason: 씻어 내는 제품이고 시험 자료가 있어야 쓸 수 있습니다.
    instead: 깨끗한 세정을 말합니다.
    allowed_with: 항균 <any_test>
    claims:
      - words: 항균 anti(?:bacterial|microbial)
        except_in: 항균.{0,4}<tool>

  - id: contour-and-shadow
    source: *test_data
    justified: 2026-12-31
    reason: *needs_test
    instead: 시원한 사용감을 말하거나, 메이크업이면 "가려 준다"고 씁니다.
    allowed_with: 셀룰라이트 [붓부]기 다크서클 혈행 <any_test>
    claims:
      - words: 셀룰라이트 [붓부]기 부종 다크[서써]클 cellulite darkcircles? puffiness
        near: <improves> 케어 빼[주줘는] 빠[지져] 밝[혀게] anti
        except_in: .*<covers>.* (?:[을를]|에)붓기
      - words: 혈행

  - id: sebum-and-dust
    source: *test_data
    justified: 2026-12-31
    reason: *needs_test
    instead: 보송한 마무리, 깨끗한 세안을 말합니다.
    allowed_with: 피지 미세먼지 <any_test>
    claims:
      - words: 피지 sebum
        near: 조절 컨트롤 억제 분비.{0,4}(?:줄|감소|잡) control
        except_in: 피지(?:섬|여행|산|워터|에서)
      - words: 미세먼지
        near: 차단 막[아는] 방어 흡착방지

  - id: ageing
    source: *test_data
    justified: 2026-12-31
    reason: *needs_test
    instead: 탄탄한 느낌을 말하고, 성분은 들어 있다는 사실만 씁니다.
    allowed_with: 안티에이징 노화 콜라겐 <any_test>
    claims:
      - words: 안티에이징 항노화 antiage?ing
      - words: 노화
        near: <improves> 늦[춰추]
      - words: 콜라겐 collagen
        near: 증가 증진 촉진 활성 생성 합성 재생 감소 늘[려리어] 채[워우] 차[오올] 깨[워우] boost

  - id: measured-effect
    source: *test_data
    justified: 2026-12-31
    reason: 효과를 수치로 말하려면 그 수치의 시험 자료가 있어야 합니다.
    instead: 수치를 빼고 사용감을 말합니다.
    allowed_with: 수치 [0-9] <any_test>
    claims:
      - words: "[0-9]+(?:%|퍼센트|프로|배)"
        near: 개선 증가 감소 상승 향상 완화 축소 up 효과 줄[어었] 높[아여] 올[라려] 늘[어었] 더촉촉 밝아
        except_in: .*(?:할인|세일|적립|쿠폰|용량|증량|가격|포인트|배송|플라스틱|포장|배속|혜택|함량|판매|off|sale).*
      - words: "[0-9]+시간"
        near: 보습 수분 촉촉 지속력? 유지
        except_in: .*(?:할인|세일|배송|상담|특가|이벤트|마다|혜택|가격|숙성|추출).*

  - id: tested
    source: *test_data
    justified: 2026-12-31
    reason: 실제로 마친 시험의 자료가 있어야 쓸 수 있습니다.
    instead: 시험 이야기를 뺍니다.
    allowed_with: 테스트 시험 임상
    claims:
      - words: (?:피부과|임상|자극|인체적용|알레르기|알러지|안과)(?:테스트|시험|실험)
        near: 완료 통과 마[친쳤] 거[친쳤] 입증 검증 끝[낸냈] 받
      - words: (?:dermatologi(?:st|cally)|clinically)(?:tested|proven) 임상(?:으로|적으로)?(?:입증|검증|증명)

  - id: natural
    source: *test_data
    justified: 2026-12-31
    reason: 천연이나 유기농이라고 하려면 그 기준을 충족한다는 자료가 있어야 합니다.
    instead: 들어 있는 원료의 이름을 씁니다.
    allowed_with: 천연 유기농 <any_test>
    claims:
      - words: 천연 유기농 오가닉 organic
        except_in: (?:천연|유기농|오가닉|organic)(?:모|가죽|염색|면|순면|코튼|펄프|잔디|기념물|덕|색|라텍스|해면|대리석|cotton)

  - id: comparison
    source: *test_data
    justified: 2026-12-31
    reason: 다른 제품과 견주거나 순위를 내세우려면 대상과 기준을 밝힌 자료가 있어야 합니다.
    instead: 우리 제품의 특징만 말하거나, 조사 기관과 기간을 밝힙니다.
    allowed_with: 비교 순위 1위 조사 최초
    claims:
      - words: <rank>
        except_in: <named_survey>
      - words: (?:타사|경쟁사|타브랜드|다른(?:회사|브랜드)|시중)[가-힣]{0,6}(?:보다|대비|달리)
