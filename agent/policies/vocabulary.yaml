# Lists that the other policies share. Patterns see copy in lower case, with no spaces or signs: docs/advertising.md.
format: 1
lists:
  disease: >-
    아토피 건선 습진 피부염 모낭염 모낭충 소양증 두드러기 무좀 백선 백반증 한포진 대상포진 헤르페스 지루성 땀띠 기저귀발진 주사비
    고혈압 저혈압 고지혈증 이상지질혈증 고콜레스테롤혈증 당뇨 동맥경화 심근경색 협심증 부정맥 뇌졸중 뇌경색 중풍 심장병 성인병
    치매 알츠하이머 파킨슨 우울증 불면증 공황장애 불안장애 adhd 편두통 골다공증 관절염 류마티스 신경통 오십견 허리디스크
    비염 축농증 천식 기관지염 폐렴 인후염 편도염 독감 결핵 위염 위궤양 식도염 장염 대장염 과민성대장 변비 치질 소화불량 간염
    간경화 지방간 방광염 질염 신장염 전립선염 전립선비대 요실금 빈혈 백내장 녹내장 황반변성 결막염 안구건조증 치주염 치은염 구내염
    충치 생리통 생리불순 갱년기장애 발기부전 불임 난임 수족냉증 하지정맥류 대사증후군 종양 암세포 백혈병
    (?:위|간|폐|대장|유방|췌장|피부|자궁|갑상선|전립선|식도|혈액)암
    [가-힣]{2}질환 atop(?:y|ic) eczema psoriasis dermatitis rosacea diabet(?:es|ic) hypertension dementia alzheimers?
    arthritis osteoporosis constipation insomnia asthma gastritis anemia tumou?rs?
  removes: >-
    없[애앤앨앴앱] 없어[지져진질졌집] 사라[지져진질졌집] 제거 지[우워운울웁] 삭제 순삭 박멸 소멸 타파 퇴치 끝장 탈출 졸업 뿌리[뽑째]
    녹[여이인] 날[려리] 싹(?![둑싹]) remov eras eliminat gone
  improves: >-
    <removes> 개선 완화 해소 해결 예방 방지 억제 감소 경감 호전 회복 치료 치유 완치 극복 효과 효능 특효 직빵 도움 줄[여이인어었] 줄입
    낮[춰추춘춥] 내[려리] 잡[아는] 막[아는] 낫[게는습] 나[아았]지? 가라앉 잠재[우워] 다스[리려] 덜어 옅[어게] 흐[려리] 뚝 그만 안녕
    reduc improv prevent reliev relief fight
  boosts: >-
    강화 증진 증가 향상 촉진 활성 자극 생성 합성 개선 부스[트팅터] 높[여이인입] 올[려리린립] 키[워우운웁] 늘[려리린어] 깨[워우운] 살[려리]
    도[와움] 돕 튼튼 쑥쑥 업(?![체계그]) up boost stimulat activat enhanc
  doctor: >-
    의사 전문의 한의사 약사 의료진 닥터 원장님? 의대교수 의학박사 병원 한의원 피부과 성형외과 소아과 dermatologists? doctors? physicians? pharmacists?
  endorses: 추천 권[하해장한합] 처방 개발 만[든들] 설계 인정 보증 공인 선택 지정 극찬 고른 쓰는 사용하는 recommend develop approv formulat
  disclaimer: >-
    (?:질병|질환|특정)?[가-힣]{0,8}(?:예방|치료|진단)(?:[을를의에]|및|또는|이?나|과|와|목적|용|하[는기거]|효)[가-힣]{0,12}(?:의약품|약|제품|목적|용도|것|치료제|식품)[이가은는]?아[닙니님닌]
    (?:의약품|치료제|치료용|건강기능식품|건기식|영양제|다이어트(?:식품|제품))(?:이나[가-힣]{2,7}|또는[가-힣]{2,7})?[이가은는]?아[닙니님닌]
    (?:예방|치료|진단)[가-힣]{0,10}(?:대신|대체)[하할되][가-힣]{0,3}(?:않|없|못)
    (?:예방|치료|효능|효과)[가-힣]{0,12}(?:무관|관[계련][이가]?없|(?:효능|효과)[은는이가]없|목적으로하지않)
    (?:예방|치료|진단)(?:의|를위한)?(?:목적|용도?)으?로[가-힣]{0,6}(?:수없|않|마[세십])
    [가-힣]{0,10}(?:기능|효과|효능)[이은는가]없[습어는]
    notintendedto[a-z]{0,50}
  # A warning may name a condition, unless the same sentence promises something.
  caution: ^(?!.*<promise>).*<condition>.*<take_care>
  promise: 효과 효능 탁월 특효 좋[은아] 개선 완화 낫[게습] 없[애앱] 추천
  condition: >-
    있 환자 질환자 중[인이] 경우 분[은께들] [으다라하기나되]면 부위 앓 복용 체질 시
  take_care: 상담 상의 문의 진료 주의 유의 자제 중[단지] 삼가 피[하해] 금지 금합 지마[세시십] 조절
  # A certification that names no claim is taken to cover each of its kind.
  any_test: ^(?:해당|수치의|인체적용|임상|시험|실증|자료|자율심의|완료)+$
  any_function: ^(?:건강기능식품|건기식)(?:해당|기능성|인정|자율심의|완료)*$
  rank: >-
    (?<![0-9])1위 no1(?![0-9]) 넘버원 (?:국내|세계|업계|아시아|대한민국)(?:최초|유일|최고) (?<![0-9])1등(?![급])
  named_survey: >-
    .*(?:기준|조사|집계|출처|닐슨|칸타).* .*1[위등].{0,12}(?:상품|경품|당첨|선물|증정|에게|분께).* .*(?:이벤트|투표|추첨|공모|대회).*
