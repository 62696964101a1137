# Synthetic and model-written, as are the queries. The keywords were written without sight of the queries.
format: 1
digests:
- id: fridge-restock
  keywords: [리스톡, restock, 냉장고 정리, 정리 정돈, 수납, 소분, 살림, 팬트리, 오거나이징, 새티스파잉, 노토킹, 진열, 팅글]
  title: 냉장고 채우기 ASMR
  summary: 빈 냉장고의 투명 용기에 음료와 간식을 줄 맞춰 넣는 소리를 말없이 들려준다. 칸이 가지런히 차오르는 만족감 때문에 반복 재생이 많다.
  how_to_use: 마지막 빈칸에 우리 음료를 라벨이 보이게 밀어 넣는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: fridge-leftovers
  keywords: [냉파, 냉털, 냉장고 파먹기, 집밥, 절약 레시피, 짠테크, 무지출, 자취 요리, 만능 양념, 고물가, 잔반 활용, 쿡방, 생활비]
  title: 냉장고 털어 한 끼
  summary: 장을 보지 않고 냉장고에 남은 자투리 채소와 반찬만으로 저녁을 만든다. 식비를 아끼려는 사람들이 자기 집 재료로 따라 하며 퍼졌다.
  how_to_use: 제각각인 재료를 소스 하나로 묶어 완성한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: fridge-inside-view
  keywords: [POV, 1인칭, 냉장고 시점, 제품 시점, 의인화, 야식, 상황극, 콩트, 유머, 말하는 음식, 관찰 캠, 속마음, 밈]
  title: 냉장고 안에서 본 주인
  summary: 카메라를 냉장고 안에 두고 밤마다 문을 열었다 닫는 사람의 얼굴을 찍는다. 음식이 주인을 지켜보며 투덜대는 자막이 웃겨 공유됐다.
  how_to_use: 우리 간식이 선택받기를 기다리는 독백을 넣는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: fridge-owner-guess
  keywords: [퀴즈, 프로파일링, 맞추기, 시청자 참여, 참여형, 팔로워 제보, 냉장고 투어, 왓츠인마이프리지, 라이프스타일, 추측 게임, 탐정, 댓글 유도]
  title: 냉장고만 보고 주인 맞히기
  summary: 구독자가 보낸 냉장고 사진을 보고 나이와 직업, 가구 형태를 추리한다. 정답 공개 전에 댓글로 짐작을 남기는 재미가 커서 번졌다.
  how_to_use: 우리 제품을 생활 습관의 결정적 단서로 놓는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lip-cup-mark
  keywords: [묻어남, 안 묻는 립, 묻어남 테스트, 트랜스퍼 프루프, 키스 프루프, 지속력, 착색, 밀착력, 립 픽싱, 커피잔, 립 자국, 실험, 검증]
  title: 컵에 남는 입술 자국 시험
  summary: 틴트를 바른 뒤 흰 머그잔으로 여러 번 마시고 가장자리에 색이 찍히는지 보여 준다. 결과가 한눈에 보이고 누구나 재현할 수 있어 퍼졌다.
  how_to_use: 바르고 기다린 시간을 밝힌 뒤 잔을 가까이 비춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lip-after-meal
  keywords: [지속력 테스트, 먹방, 안 지워지는 립, 틴트, 립스틱, 롱래스팅, 착색, 수정 화장, 비포 애프터, 밥 먹고, 지워짐, 유지력, 웨어 테스트]
  title: 국밥 한 그릇 뒤의 입술
  summary: 뜨겁고 기름진 식사를 하기 전과 후에 입술 색이 얼마나 남았는지 견준다. 점심마다 화장을 고치던 직장인들이 공감해 저장이 늘었다.
  how_to_use: 빈 그릇과 식후 입술을 한 화면에 담는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lip-mixing
  keywords: [립 조합, 립 콤보, 레이어링, 믹싱, 꿀조합, 섞어 바르기, 립 레시피, 조색, 그라데이션, 커스텀 컬러, 장롱템, 틴트, lip combo]
  title: 립 두 개로 만드는 새 색
  summary: 손이 안 가던 립스틱 두 가지를 겹쳐 발라 세상에 없는 색을 만든다. 새로 사지 않아도 되고 배합 비율을 나누는 재미가 있어 유행했다.
  how_to_use: 베이스와 포인트의 호수, 바르는 순서를 자막에 적는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lip-skin-tones
  keywords: [퍼스널 컬러, 퍼컬, 웜톤, 쿨톤, 피부톤별, 발색 비교, 스와치, 분할 화면, 4분할, 21호, 23호, 톤체크, 컬러 추천]
  title: 한 립을 네 가지 피부에
  summary: 피부 밝기와 색조가 다른 네 사람이 같은 립스틱을 동시에 바른다. 자기와 닮은 사람을 보고 어울릴지 가늠할 수 있어 저장이 많다.
  how_to_use: 화면을 넷으로 나누고 조명을 똑같이 맞춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: winter-heater
  keywords: [히터, 건조, 속건조, 속당김, 보습력, 수분 측정기, 유수분, 겨울 스킨케어, 오피스, 반반 테스트, 건성, 보습 지속, 실험]
  title: 난방 바람 앞 여덟 시간
  summary: 사무실 온풍기 옆자리에서 일하며 두 시간마다 볼의 수분 수치를 잰다. 실내에서 얼굴이 땅기는 직장인들이 자기 이야기라며 공유했다.
  how_to_use: 크림을 바른 쪽과 안 바른 쪽의 측정값을 나란히 띄운다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: winter-red-cheeks
  keywords: [홍조, 붉은기, 진정, 시카, 수딩, 민감성, 토너 패드, 타임랩스, 겨울 피부, 추위, 열감, 피부 장벽, 비포 애프터]
  title: 찬 바람에 빨개진 볼 달래기
  summary: 영하의 거리에서 돌아와 붉게 달아오른 얼굴이 가라앉는 과정을 빠르게 돌려 보여 준다. 한파가 이어지며 같은 고민을 가진 사람들이 몰렸다.
  how_to_use: 현관에서 시작해 패드를 올린 뒤 10분을 압축한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: winter-static-hair
  keywords: [헤어 오일, 헤어 에센스, 헤어 케어, 부스스, 잔머리, 머릿결, 모발, 산발, 프리즈, 겨울, 비포 애프터, 반반 비교, 정전기 방지]
  title: 니트 벗을 때 솟는 머리카락
  summary: 스웨터를 벗자 정전기로 사방에 뻗친 머리를 오일 한 방울로 눕힌다. 우스운 모습과 즉각적인 변화가 붙어 있어 끝까지 보게 된다.
  how_to_use: 머리 절반에만 먼저 발라 차이를 남긴다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: winter-scarf
  keywords: [머플러, 묻어남 테스트, 파데, 쿠션, 세팅 스프레이, 픽싱, 밀착력, 지속력, 베이스 메이크업, 트랜스퍼 프루프, 옷에 묻음, 고정력, 목폴라]
  title: 목도리에 화장 안 묻히기
  summary: 흰 목도리에 턱을 파묻고 걸은 뒤 천에 파운데이션이 옮았는지 펼쳐 본다. 겨울옷 세탁이 번거로운 사람들 사이에서 고정 요령과 함께 퍼졌다.
  how_to_use: 픽서를 뿌린 날과 안 뿌린 날의 천을 비교한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: ready-five-minutes
  keywords: [GRWM, 겟레디윗미, 퀵 메이크업, 스피드 메이크업, 지각, 출근 준비, 멀티밤, 립앤치크, 타임어택, 초간단, 직장인, 모닝 루틴, 데일리 메이크업]
  title: 늦잠 잔 날의 5분 화장
  summary: 타이머를 켜고 제품 세 개만으로 출근 얼굴을 완성한다. 줄어드는 시간이 긴장감을 주고 바쁜 아침에 쓸모가 있어 퍼졌다.
  how_to_use: 볼과 입술에 함께 쓰는 제품으로 단계를 줄인다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: ready-story
  keywords: [GRWM, 겟레디윗미, 썰, 스토리타임, 수다, 토크, 연애담, 데이트 메이크업, 스토리텔링, 흑역사, 칫챗, 같이 준비해요, 자연스러운 PPL]
  title: 화장하며 털어놓는 소개팅 실패담
  summary: 외출 준비를 하면서 망한 소개팅 이야기를 친구에게 하듯 들려준다. 결말이 궁금해 화장이 끝날 때까지 머무는 사람이 많다.
  how_to_use: 제품 설명은 자막으로 돌리고 이야기를 끊지 않는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: ready-night
  keywords: [GURWM, 겟언레디윗미, 나이트 루틴, 클렌징, 클렌징 오일, 이중 세안, 퇴근 후, 저녁 루틴, 메이크업 리무버, 스킨케어, 브이로그, 힐링, 자기 전]
  title: 귀가 후 같이 지워요
  summary: 밤늦게 돌아와 화장을 녹여 내고 세수한 뒤 잠옷을 입기까지를 조용히 담는다. 하루를 함께 마무리하는 느낌이 편안해 잠들기 전 시청이 늘었다.
  how_to_use: 오일이 하얗게 유화되는 순간을 길게 잡는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: ready-dad-voice
  keywords: [보이스오버, 더빙, 내레이션, 나레이션, 가족, 부녀, 부모님, 남친 더빙, GRWM, 메이크업 중계, 유머, 화알못, voiceover]
  title: 아빠가 해설하는 내 화장
  summary: 딸의 화장 영상에 화장품을 모르는 아버지가 목소리를 입힌다. 도구 이름을 엉뚱하게 부르는 다정한 실수가 웃음을 줘 공유됐다.
  how_to_use: 틀린 설명 아래에 올바른 제품명을 작게 단다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: store-recipe
  keywords: [꿀조합, 모디슈머, 편의점 레시피, 편의점 털기, 편스토랑, 괴식, 자취 요리, 전자레인지, 간편식, 푸드 해킹, 편슐랭, CU, GS25]
  title: 편의점 제품 섞어 새 메뉴
  summary: 편의점에서 산 삼각김밥과 치즈, 소시지를 합쳐 그라탱 같은 요리로 바꾼다. 재료를 한곳에서 사서 바로 따라 할 수 있어 번졌다.
  how_to_use: 우리 제품과 어울리는 짝 두 가지를 먼저 보여 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: store-budget
  keywords: [만원의 행복, 만원 챌린지, 가성비, 짠테크, 런치플레이션, 고물가, 식비 절약, 원플원, 1+1, 거지방, 예산 챌린지, 편도족, 하루 살기]
  title: 만 원으로 편의점 세 끼
  summary: 하루 식사를 모두 편의점에서 해결하며 남은 돈을 화면에 표시한다. 점심값이 오르자 증정 행사를 활용하는 계산법이 주목받았다.
  how_to_use: 행사 가격과 영수증을 함께 비춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: store-hunt
  keywords: [품절 대란, 품귀, 오픈런, 득템, 희귀템, 한정판, 신제품, 편의점 투어, 발품, 재고 찾기, 희소성, 헌팅, 구매 인증]
  title: 신상 찾아 편의점 열 곳
  summary: 구하기 힘든 새 디저트를 사려고 동네 점포를 차례로 돌며 허탕을 기록한다. 마침내 하나를 찾는 순간이 보물찾기 같아 응원 댓글이 붙는다.
  how_to_use: 방문한 점포 수를 세고 끝에 입고 요일을 알린다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: store-ice-cup
  keywords: [홈카페, 편의점 카페, 레이어드 음료, 라떼, 아이스 커피, 음료 제조, 꿀조합, 믹솔로지, 그라데이션, 층 분리, 가성비, 비주얼, 음료 레시피]
  title: 얼음컵에 쌓는 두 층 음료
  summary: 편의점 얼음컵에 파우치 커피와 우유를 천천히 부어 색이 나뉜 층을 만든다. 싼값에 카페 같은 모양이 나와 인증이 이어졌다.
  how_to_use: 역광에서 층이 섞이기 직전을 찍는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: noodle-cream
  keywords: [로제, 까르보, 투움바, 불닭, 꾸덕, 맵찔이, 라면 레시피, 모디슈머, 퓨전, 자취 요리, 이색 라면, 어레인지, 쿡방]
  title: 매운 라면을 크림 파스타로
  summary: 매운 라면에 물 대신 우유와 치즈를 넣고 걸쭉하게 졸인다. 매운 것을 못 먹는 사람도 즐길 수 있어 조리법이 퍼졌다.
  how_to_use: 붉은 국물이 분홍빛으로 바뀌는 때를 첫 장면에 둔다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: noodle-heat-ladder
  keywords: [매운맛 챌린지, 맵부심, 맵찔이, 스코빌, 불닭, 먹방, 대결, 리액션, 벌칙, 레벨, 도전, 참기, 스파이시]
  title: 단계별 매운 라면 버티기
  summary: 순한 것부터 가장 매운 것까지 한 젓가락씩 먹고 먼저 물을 찾는 사람이 진다. 태연한 척하다 무너지는 표정이 재미있어 친구를 지목하며 번졌다.
  how_to_use: 성인 출연자가 소량만 먹고 맵기 단계를 표시한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: noodle-snow
  keywords: [캠핑, 겨울 캠핑, 설중 캠핑, 차박, 캠핑 요리, 캠핑 먹방, 설경, 아웃도어, 야외, ASMR, 백패킹, 힐링, 현장음]
  title: 눈밭에서 끓이는 라면
  summary: 눈 쌓인 야영장에서 버너에 냄비를 올리고 김이 오르는 면을 먹는다. 차가운 풍경과 뜨거운 국물의 대비가 대리 만족을 줘 퍼졌다.
  how_to_use: 음악 없이 바람과 끓는 소리를 살린다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: noodle-debate
  keywords: [밸런스 게임, 스프 먼저, 부먹 찍먹, VS, 양자택일, 취향 대결, 갑론을박, 댓글 유도, 참여형, 토론, 떡밥, 라면 조리법, 인게이지먼트]
  title: 면 먼저냐 수프 먼저냐
  summary: 넣는 순서만 다르게 라면 두 냄비를 끓이고 어느 편인지 묻는다. 누구나 자기 방식이 있어 댓글 논쟁이 길게 이어진다.
  how_to_use: 결론을 내지 말고 투표로 끝낸다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: sound-crunch
  keywords: [ASMR, 데시벨, 크런치, 크리스피, 먹방, 리얼 사운드, 이팅 사운드, 식감, 치킨, 스낵, 겉바속촉, 씹는 소리, 챌린지]
  title: 튀김 깨무는 소리 재기
  summary: 튀김과 과자를 마이크 앞에서 깨물고 소음계 숫자로 순위를 매긴다. 바삭함이 수치로 보여 기록을 깨려는 영상이 이어졌다.
  how_to_use: 마이크 거리를 고정하고 첫입을 맨 앞에 놓는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: sound-fizz
  keywords: [ASMR, 청량감, 탄산수, 스파클링, 사이다, 콜라, 맥주, 음료, 시즐, 거품, 클로즈업, 푸어링, 톡 쏘는]
  title: 탄산 터지는 소리만 10초
  summary: 캔을 따서 유리잔에 따를 때 올라오는 기포를 아주 가까이서 녹음한다. 듣기만 해도 시원하다는 반응과 함께 반복 재생됐다.
  how_to_use: 캔 따는 순간에 화면을 열고 물방울을 비춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: sound-tapping
  keywords: [ASMR, 태핑, 탭핑, tapping, 팅글, 패키지, 마그네틱, 딸깍, 수면, 백색 소음, 노토킹, 케이스, 뷰티 ASMR]
  title: 화장품 용기 두드리기
  summary: 손톱으로 유리병을 톡톡 치고 자석 뚜껑을 여닫는 소리를 들려준다. 잠들기 전에 듣기 좋고 용기의 질감까지 전해져 퍼졌다.
  how_to_use: 우리 용기만의 닫히는 소리로 끝맺는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: sound-chocolate
  keywords: [ASMR, 크래킹, 초코 코팅, 깨먹는 케이크, 디저트, 슬로모션, 단면, 와그작, 새티스파잉, 부수기, 스매시, 시즐, 크랙]
  title: 초콜릿 껍질 깨뜨리기
  summary: 케이크를 덮은 단단한 초콜릿을 숟가락으로 내리쳐 속의 크림을 드러낸다. 갈라지는 소리와 숨은 속을 보는 쾌감 때문에 다시 보게 된다.
  how_to_use: 금이 가는 순간을 느린 화면으로 되풀이한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: box-order-packing
  keywords: [패킹, 오더 패킹, 팩위드미, 택배 포장, 포장 ASMR, 사장 브이로그, 스몰 브랜드, 소상공인, 쇼핑몰, 출고, 비하인드, 사은품, pack with me]
  title: 주문 하나 같이 포장해요
  summary: 작은 가게 주인이 주문서를 읽고 상품과 손편지를 상자에 담는다. 자기 주문이 나오기를 바라는 손님들이 댓글을 남기며 퍼졌다.
  how_to_use: 주소와 이름은 가리고 덤을 고르는 손을 보여 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: box-mystery
  keywords: [랜덤박스, 럭키박스, 미스터리 박스, 언박싱, 럭키백, 복주머니, 블라인드 박스, 랜덤깡, 뽑기, 가챠, 개봉기, 복불복, 혜자]
  title: 무엇이 들었는지 모르는 상자
  summary: 내용물을 모른 채 산 화장품 꾸러미를 열며 정가를 하나씩 더한다. 낸 돈보다 이득인지 끝에야 알 수 있어 완주율이 높다.
  how_to_use: 합계 금액을 구석에 띄우고 가장 비싼 것을 마지막에 꺼낸다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: box-sale-haul
  keywords: [하울, haul, 올영 세일, 올리브영, 올영깡, 쟁여템, 추천템, 쇼핑 리스트, 내돈내산, 드럭스토어, 블프, 득템, 언박싱]
  title: 세일 날 장바구니 쏟기
  summary: 화장품 편집 매장의 할인 기간에 산 물건을 바닥에 쏟고 고른 이유를 말한다. 행사가 끝나기 전에 살 것을 정하려는 사람들이 목록처럼 저장한다.
  how_to_use: 행사 첫날에 올리고 실제 결제 가격을 적는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: box-gift-wrap
  keywords: [선물 포장, 설날, 추석, 선물 세트, 전통 포장, 보자기 아트, 래핑, 셀프 포장, 부모님 선물, 답례품, DIY, 수국 매듭, 튜토리얼]
  title: 보자기로 싸는 명절 선물
  summary: 평범한 식품 상자를 천 한 장으로 감싸 꽃 모양 매듭을 짓는다. 적은 비용으로 정성이 드러나 어른께 드릴 선물을 찾는 이들이 저장했다.
  how_to_use: 우리 상자 크기에 맞는 천의 치수를 알려 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: empty-review
  keywords: [공병, 공병템, 공병 리뷰, 재구매 의사, 찐후기, 내돈내산, 엠티즈, empties, 인생템, 정착템, 솔직 리뷰, N통째, 장기 사용]
  title: 다 쓴 통만 놓고 말하기
  summary: 끝까지 쓴 화장품 용기를 모아 놓고 다시 살지 말지를 한마디로 정한다. 오래 써 본 증거가 눈앞에 있어 광고보다 믿을 만하다는 반응을 얻었다.
  how_to_use: 실제 고객이 비운 용기와 사용 기간을 보여 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: empty-cut-tube
  keywords: [잔량, 튜브 자르기, 알뜰, 짠테크, 끝까지 쓰기, 공병, 꿀팁, 라이프핵, 화장품 해부, 반갈, 스패출러, 낭비, 싹싹]
  title: 튜브를 갈라 남은 양 보기
  summary: 더 나오지 않는 크림 튜브를 가위로 잘라 안쪽에 붙은 내용물을 긁어모은다. 버릴 뻔한 양이 뜻밖에 많아 절약 요령으로 퍼졌다.
  how_to_use: 모은 양을 저울에 올려 며칠분인지 알려 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: empty-reuse
  keywords: [업사이클링, 공병 재활용, 재사용, 리폼, DIY, 제로 웨이스트, 친환경, 리사이클, 지속 가능, 인테리어 소품, 방꾸, ESG, 가치 소비]
  title: 빈 화장품 병의 두 번째 쓰임
  summary: 다 쓴 유리 용기를 씻어 꽃병이나 액세서리 보관함으로 바꾼다. 쓰레기를 줄이면서 방도 꾸밀 수 있어 따라 하는 사람이 늘었다.
  how_to_use: 라벨을 깨끗이 떼는 방법부터 보여 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: empty-hit-pan
  keywords: [힛팬, 히트팬, 프로젝트 팬, hit pan, 바닥템, 노바이, 저소비, 요노, 아이섀도우, 완사용, 다 쓰기 챌린지, 미니멀, 언더컨슘션]
  title: 팔레트 바닥 볼 때까지
  summary: 새 색조를 사지 않고 섀도 하나를 매일 써서 금속 바닥이 드러나는 과정을 기록한다. 소비를 줄이겠다는 새해 결심과 맞물려 동참이 늘었다.
  how_to_use: 같은 각도로 찍은 주간 사진을 이어 붙인다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lunch-week
  keywords: [밀프렙, meal prep, 도시락, 일주일 식단, 소분, 배치 쿠킹, 식비 절약, 냉동 보관, 주말 준비, 갓생, 런치박스, 밀폐 용기, 선데이 리셋]
  title: 일요일에 싸 두는 닷새 점심
  summary: 용기 다섯 개를 늘어놓고 평일에 먹을 밥과 반찬을 한꺼번에 나눠 담는다. 아침 시간을 아끼려는 직장인들이 식단표로 저장했다.
  how_to_use: 요일별 보관 방법과 한 통의 비용을 적는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lunch-character
  keywords: [캐릭터 도시락, 캐릭벤, 키즈, 유아식, 어린이, 소풍, 유치원, 육아맘, 엄마표, 푸드 아트, 데코, 귀여운, 어린이집]
  title: 아이 도시락에 얼굴 만들기
  summary: 김과 치즈를 오려 주먹밥에 동물 표정을 붙인다. 편식하던 아이가 다 먹었다는 후기가 더해져 부모들 사이에 퍼졌다.
  how_to_use: 가위 하나로 만들 수 있는 도안을 함께 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lunch-note
  keywords: [남편 도시락, 아내, 신혼, 커플, 손편지, 메모, 포스트잇, 감동, 러브레터, 가족, 사랑, 츤데레, 감성 스토리]
  title: 도시락 뚜껑 밑의 쪽지
  summary: 배우자가 싸 준 점심을 열어 숨겨 둔 짧은 편지를 읽는다. 무뚝뚝한 문장에서 애정이 드러나 부부끼리 서로 태그하며 번졌다.
  how_to_use: 반찬에 얽힌 한 줄을 마지막에 공개한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: lunch-shake
  keywords: [자 샐러드, 보틀 샐러드, 메이슨자, 쉐이크 샐러드, 다이어트, 식단, 밀프렙, 건강식, 도시락, 헬시 플레저, 레이어드, 저칼로리, salad jar]
  title: 흔들어 먹는 병 샐러드
  summary: 긴 병에 드레싱부터 곡물과 잎채소까지 층층이 넣고 먹기 직전에 흔든다. 점심때까지 눅눅해지지 않고 색이 고와 체중을 관리하는 이들에게 퍼졌다.
  how_to_use: 맨 아래에 우리 드레싱을 붓고 쌓는 순서를 적는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: blind-price
  keywords: [듀프, dupe, 저렴이, 고렴이, 반반 메이크업, 블라인드 테스트, 가성비, 명품, 로드샵, 다이소, 하프 페이스, 비교 리뷰, 백화점]
  title: 비싼 쪽은 어느 얼굴
  summary: 얼굴 좌우에 고가와 저가 화장품을 나눠 바르고 어느 쪽이 비싼지 묻는다. 차이를 못 찾겠다는 놀라움이 대체품 찾기로 이어졌다.
  how_to_use: 가격표는 마지막 2초에 공개한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: blind-sugar
  keywords: [제로, 제로 슈거, 블라인드 테스트, 저당, 대체당, 제로 콜라, 시음, 맛 비교, 오리지널, 무가당, 알룰로스, 맞추기, 제로 칼로리]
  title: 눈 가리고 무설탕 찾기
  summary: 안대를 쓴 사람이 일반 음료와 설탕을 뺀 음료를 마시고 구별한다. 자신 있던 사람이 틀리는 반전 때문에 공유가 많다.
  how_to_use: 틀린 사람과 맞힌 사람의 수를 그대로 밝힌다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: blind-grandma
  keywords: [HMR, 밀키트, 레토르트, 시식, 리액션, 블라인드 테스트, 시니어, 어르신, 손맛, 솔직 리뷰, 맛 평가, 국물, 할매]
  title: 할머니가 채점하는 간편식
  summary: 평생 집밥을 해 온 할머니가 포장을 보지 않고 즉석 국을 맛본 뒤 점수를 준다. 봐주지 않는 평가와 뜻밖의 칭찬이 신뢰를 얻어 퍼졌다.
  how_to_use: 대본 없이 첫술의 반응을 담는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: blind-scent
  keywords: [시향, 길거리 인터뷰, 스트릿 인터뷰, 블라인드 테스트, 퍼퓸, 프래그런스, 향기, 첫인상, 시민 반응, 니치 향수, 향 묘사, 후각, 리액션]
  title: 향만 맡고 그려 보는 사람
  summary: 길에서 만난 행인에게 이름을 가린 향수를 맡게 하고 떠오르는 인물을 묻는다. 화면으로 전하기 힘든 냄새가 구체적인 이미지로 바뀌어 저장이 늘었다.
  how_to_use: 가장 생생한 답을 첫 자막으로 쓴다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: making-line
  keywords: [제조 공정, 생산 라인, 팩토리 투어, 공장 견학, 대량 생산, 메이킹, 비하인드, 루프, 새티스파잉, 멍 때리기, 자동화, 스낵, 만드는 과정]
  title: 공장에서 쏟아지는 과자
  summary: 반죽이 기계를 지나 구워지고 봉지에 담기는 과정을 일정한 박자로 보여 준다. 끝없이 되풀이되는 움직임에 넋을 놓게 돼 시청 시간이 길다.
  how_to_use: 컨베이어의 처음과 끝이 이어지게 편집한다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: making-failures
  keywords: [개발 비하인드, 개발 스토리, R&D, 프로토타입, 샘플, 실패작, 연구소, 랩, 브랜드 스토리, 메이킹, 포뮬러, 신제품 개발, 개발 일지]
  title: 버려진 시제품 서른 개
  summary: 화장품 연구원이 탈락한 견본을 늘어놓고 무엇이 모자랐는지 설명한다. 완성품 뒤의 시행착오가 진정성 있게 받아들여져 퍼졌다.
  how_to_use: 첫 견본과 최종 제형을 손등에서 견준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: making-harvest
  keywords: [산지 직송, 팜투테이블, 수확, 농장, 농가, 생산자, 원산지, 당일 출고, 제철 과일, 농산물, 신선 식품, 로컬 푸드, 타임스탬프]
  title: 새벽 밭에서 상자까지
  summary: 농부가 해 뜨기 전에 딴 딸기가 그날 트럭에 실리기까지를 시각과 함께 보여 준다. 어디서 누가 길렀는지 보여 신선함을 믿게 된다는 반응이 많다.
  how_to_use: 따는 때와 출발하는 때의 시계를 비춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: making-bakery
  keywords: [베이커리, 사장 브이로그, 오픈 준비, 자영업, 베이킹, 갓 구운, 하루 일과, 장인, 출근 브이로그, 미라클 모닝, 소상공인, 비하인드, 데이 인 마이 라이프]
  title: 새벽 네 시 빵집의 불
  summary: 제빵사가 어두운 가게에 들어와 반죽을 굽고 첫 손님을 맞기까지를 담는다. 묵묵히 일하는 모습이 아침의 의욕을 북돋아 공유됐다.
  how_to_use: 오븐 문이 열리는 장면에 빵 나오는 시간을 적는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: cut-brush
  keywords: [트랜지션, transition, 화면 전환, 변신, 비포 애프터, 메이크오버, 브러쉬 챌린지, 쌩얼, 민낯, 풀메, 매치컷, 비트 싱크, 글로우업]
  title: 브러시로 가리면 완성되는 화장
  summary: 맨얼굴에서 붓으로 렌즈를 덮었다 떼면 화장을 마친 얼굴이 나온다. 컷 두 개면 만들 수 있어 초보자까지 참여했다.
  how_to_use: 가리기 전후의 얼굴 위치를 맞추고 박자에 끊는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: cut-rewind
  keywords: [역재생, 리버스, reverse, 리와인드, 역순, 백워드, 편집 효과, 쿡방, 레시피 영상, 루프, 영상 트릭, 시간 역행]
  title: 완성 요리에서 재료로 되감기
  summary: 다 만든 음식이 거꾸로 움직여 손질 전 재료로 돌아간다. 익숙한 조리가 마술처럼 보여 여러 번 돌려 보게 된다.
  how_to_use: 마지막 화면에 원재료와 우리 제품만 남긴다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: cut-stop-motion
  keywords: [스톱모션, 스탑모션, stop motion, 애니메이션, 프레임 촬영, 의인화, 모델 없이, 얼굴 노출 없이, 페이스리스, 저예산, 움직이는 제품, 제품 영상, 콤마 촬영]
  title: 혼자 걸어가는 화장품
  summary: 제품을 조금씩 옮겨 찍은 사진을 이어 파우치로 스스로 들어가는 것처럼 만든다. 출연자 없이도 귀여운 이야기가 돼 작은 브랜드들이 따라 했다.
  how_to_use: 삼각대를 고정하고 1초에 열 장씩 잇는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: cut-giant
  keywords: [FOOH, 페이크 옥외 광고, 가상 옥외 광고, CGI, CG, 3D, VFX, 초대형, 자이언트, 랜드마크, 증강 현실, 바이럴, 초현실]
  title: 도심에 나타난 거대한 립스틱
  summary: 실제 거리 영상에 건물만 한 제품을 컴퓨터 그래픽으로 합성한다. 진짜 설치물인지 묻는 댓글이 몰리며 퍼졌다.
  how_to_use: 행인이 찍은 듯한 구도를 쓰되 합성임을 밝힌다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: bag-pouch
  keywords: [왓츠인마이백, 인마이백, 인마이파우치, 파우치 털기, 소지품, 애정템, 데일리템, 필수템, 직장인, 휴대용, 보부상, 찐템, what's in my bag]
  title: 출근 가방 속 파우치 공개
  summary: 매일 들고 다니는 파우치를 열어 손때 묻은 수정 화장 도구를 하나씩 꺼낸다. 남이 실제로 쓰는 물건을 엿보는 재미로 퍼졌다.
  how_to_use: 새것 대신 사용 흔적이 있는 제품을 쓴다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: bag-flight
  keywords: [기내 반입, 여행 파우치, 트래블 키트, 소분, 미니어처, 100ml, 해외여행, 짐 싸기, 패킹, 공항, 여행용, 캐리어, 미니 사이즈]
  title: 비행기에 들고 타는 화장품
  summary: 액체 반입 기준에 맞춰 기초 제품을 작은 통에 덜고 지퍼백 하나에 넣는다. 겨울 휴가를 앞둔 사람들이 준비물 목록으로 저장했다.
  how_to_use: 작은 용량 제품의 밀리리터 표기를 비춘다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: bag-keyring
  keywords: [키링, 백꾸, 가방 꾸미기, 백참, 립 키링, 뷰티 액세서리, 별다꾸, 비즈, 커스텀, Z세대, 10대, 미니 화장품, OOTD]
  title: 가방에 매다는 립밤
  summary: 작은 립밤에 고리와 구슬을 달아 가방 장식으로 만든다. 화장품으로 취향을 드러낼 수 있어 학생들 사이에서 번졌다.
  how_to_use: 같은 제품을 세 가지 옷차림에 맞춰 단다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: bag-desk-snack
  keywords: [탕비실, 간식 서랍, 간식 창고, 오피스 간식, 직장인, 당 충전, 스낵바, 소포장, 개별 포장, 회사 브이로그, 주전부리, 데스크테리어, 간식 추천]
  title: 사무실 서랍 속 비밀 매점
  summary: 책상 서랍에 과자를 종류별로 채우고 찾아오는 동료에게 하나씩 골라 준다. 오후의 허기와 회사 생활에 공감한 사람들이 동료를 태그했다.
  how_to_use: 낱개 포장 제품을 오후 네 시의 처방처럼 건넨다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: year-best
  keywords: [연말 결산, 뷰티 어워드, 어워즈, 올해의 템, 베스트, 랭킹, 잘산템, 인생템, 최애템, 연말정산, 리캡, TOP, 추천템]
  title: 올해 가장 잘 산 화장품 시상식
  summary: 한 해 동안 쓴 제품 가운데 부문별 1위를 골라 작은 트로피를 준다. 열두 달의 경험을 짧게 요약해 줘 구매 목록으로 저장된다.
  how_to_use: 고객 투표로 부문을 정하고 수상 이유를 한 줄씩 붙인다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: year-regret
  keywords: [디인플루언싱, deinfluencing, 비추템, 후회템, 워스트, 돈 낭비, 실패템, 연말 결산, 솔직 리뷰, 안티 하울, 단점, 돈 아까운, 내돈내산]
  title: 올해 괜히 산 것들
  summary: 유행에 끌려 샀다가 쓰지 않은 제품을 꺼내 사지 말아야 할 이유를 말한다. 칭찬뿐인 추천에 지친 사람들이 솔직함에 반응했다.
  how_to_use: 우리 제품이 맞지 않는 사람을 먼저 알려 준다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: year-three-days
  keywords: [작심삼일, 다이어트, 새해 결심, 신년 목표, 다이어트 실패, 내일부터, 치팅데이, 상황극, 콩트, 밈, 입터짐, 헬시 플레저, 갓생]
  title: 사흘마다 다시 하는 새해 식단
  summary: 건강하게 먹겠다는 다짐이 야식 앞에서 무너지고 다음 날 또 시작되는 모습을 연기한다. 완벽하지 않아도 된다는 자조가 공감을 얻었다.
  how_to_use: 부담 없이 다시 시작하는 한 끼로 제품을 놓는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
- id: year-party
  keywords: [홈파티, 연말 파티, 플레이팅, 집들이, 크리스마스, 파티 음식, 상차림, 간편식, 밀키트, 플래터, 망년회, 테이블 세팅, 홈술]
  title: 20분 만에 차리는 송년 식탁
  summary: 냉동식품과 과일을 큰 접시에 옮겨 담아 손님상을 완성한다. 식당 예약 대신 집에서 모이는 사람이 늘며 담는 요령이 퍼졌다.
  how_to_use: 봉지째 놓인 모습과 차린 뒤의 모습을 잇는다.
  source: 예시용 합성 자료
  stage: rising
  collected: 2026-12-28
  expires: 2027-01-18
  sample: true
cards:
- id: ctr-fatigue
  keywords: [CTR, 소재 피로도, 광고 피로, 크리에이티브 퍼티그, creative fatigue, 소재 수명, 리프레시, 후킹 변경, 베리에이션, 노후화, 식상, 효율 하락, 번아웃]
  title: 오래 돌린 소재 하나만 클릭률이 내려갈 때
  condition: 다른 소재는 멀쩡한데 한 달 넘게 집행한 소재의 클릭률만 서서히 떨어진다.
  action: 본편은 두고 도입부를 바꾼 새 버전으로 교체한다.
  exception: 구매당 비용이 여전히 목표 안이면 교체를 서두르지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: ctr-all-drop
  keywords: [CTR, 급락, 갑자기, 동시 하락, 전체 하락, 일괄 하락, 히스토리, 게재 위치, 타겟 변경, 세팅, 원인 진단, 외부 요인, 플레이스먼트]
  title: 모든 소재의 클릭률이 같은 날 꺾일 때
  condition: 새 소재와 옛 소재를 가리지 않고 클릭률이 하루 만에 함께 떨어졌다.
  action: 제작을 멈추고 그날의 타깃과 지면 설정 변경 이력부터 확인한다.
  exception: 큰 사건이나 연휴가 겹쳤다면 이틀 더 지켜본다.
  source: 예시용 합성 자료
  sample: true
- id: ctr-bait
  keywords: [CTR, CVR, 낚시, 클릭베이트, 어그로, 허수 클릭, 전환율, 전환 없음, 저품질 트래픽, 과한 후킹, 구매 의도, 유입 품질, clickbait]
  title: 클릭률만 높고 구매가 없는 소재
  condition: 자극적인 문구를 쓴 소재가 클릭률은 가장 높은데 주문을 만들지 못한다.
  action: 문구에 제품과 가격을 드러내 살 뜻이 없는 클릭을 거른다.
  exception: 방문자를 모으는 것이 목적인 행사라면 그대로 둔다.
  source: 예시용 합성 자료
  sample: true
- id: ctr-no-prompt
  keywords: [CTA, 콜투액션, CTR, 클릭 유도, 엔드 카드, VTR, 완시청, 시청 지속, 버튼, 유입 없음, 조회수만, 더 알아보기, 클로징]
  title: 끝까지 보는데 누르지 않는 영상
  condition: 영상 완주율은 높은데 링크 클릭률이 처음부터 낮다.
  action: 중간과 끝에 눌러야 할 이유와 행동 유도 문구를 넣는다.
  exception: 인지도를 목표로 한 영상은 클릭으로 평가하지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: stock-option
  keywords: [SKU, 부분 품절, 일부 품절, 결품, 솔드아웃, 베스트 컬러, 대체 상품, 디폴트 옵션, 셰이드, 컬러 소진, OOS, 대표 옵션]
  title: 인기 옵션만 품절일 때
  condition: 가장 잘 팔리는 색상이 품절이고 다른 색상은 재고가 남아 있다.
  action: 광고 이미지와 첫 화면의 기본 선택을 살 수 있는 색상으로 바꾼다.
  exception: 피부색에 맞춰 고르는 제품은 다른 호수를 억지로 권하지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: stock-all
  keywords: [완판, 솔드아웃, sold out, OOS, 재고 없음, 재고 소진, 광고 오프, 일시 중지, 프리오더, 대기 명단, 매진, 결품, 입고 미정]
  title: 전 품목이 품절이면 광고를 멈춘다
  condition: 살 수 있는 상품이 하나도 없고 입고 날짜도 정해지지 않았다.
  action: 구매 캠페인을 중단하고 페이지에 입고 알림 신청만 받는다.
  exception: 출고일이 확정되면 예약 판매로 돌릴 수 있다.
  source: 예시용 합성 자료
  sample: true
- id: stock-return
  keywords: [리스톡, restock, 재입고 알림, 알림톡, 대기자, 웨이팅 리스트, 선오픈, 우선 구매, CRM, 판매 재개, 광고 재가동, 리오더, back in stock]
  title: 재입고 날에는 기다린 사람부터
  condition: 품절됐던 상품이 다시 들어왔고 알림 신청자 명단이 있다.
  action: 신청자에게 먼저 메시지를 보내고 하루 뒤 유료 광고를 재개한다.
  exception: 신청자보다 수량이 적으면 1인당 구매 수를 제한한다.
  source: 예시용 합성 자료
  sample: true
- id: stock-running-low
  keywords: [품절 임박, 재고 부족, 안전 재고, 소진 속도, 재고 일수, 감액, 예산 축소, 페이싱, 물량 부족, 수요 예측, 리드 타임, 결품 예방]
  title: 재고가 일주일 치 아래로 내려가면
  condition: 지금 판매 속도라면 다음 입고 전에 품절될 것으로 보인다.
  action: 남은 일수에 맞춰 광고비를 줄이고 넉넉한 상품으로 옮긴다.
  exception: 단종할 상품이면 속도를 늦추지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: cost-sale-season
  keywords: [블프, 블랙 프라이데이, 올영 세일, 성수기, 시즌 이슈, 경매 과열, 입찰 경쟁, 광고 단가 급등, 빅세일, 대목, 연말, 메가 세일, 씨피엠]
  title: 대형 할인 기간의 노출 단가 상승
  condition: 유통사 할인 행사가 몰린 주에 반응률은 그대로이고 CPM만 일제히 올랐다.
  action: 행사가 끝날 때까지 신규 고객 예산을 낮춘다.
  exception: 우리 전환율도 함께 올랐다면 유지한다.
  source: 예시용 합성 자료
  sample: true
- id: cost-narrow
  keywords: [브로드, 논타겟, 오픈 타겟, 모수 부족, 상세 타겟팅, 오디언스 크기, 타겟 확장, 과도한 세분화, 협소, 데모, 비싼 노출, broad, 씨피엠]
  title: 좁은 타깃이 노출 단가를 올린다
  condition: 관심사와 나이 조건을 여러 겹 걸어 대상이 작고 CPM이 계속 높다.
  action: 조건을 하나씩 풀어 넓은 타깃과 비교한다.
  exception: 배송 지역이나 법정 연령 제한은 풀지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: cost-keyword-bid
  keywords: [CPC, 키워드 광고, 검색 광고, SA, 파워링크, 롱테일, 세부 키워드, 비딩, 입찰 경쟁, 상위 노출, 메인 키워드, 네이버, 노출 순위]
  title: 검색어 1위 자리의 클릭 비용
  condition: 대표 검색어의 맨 위 자리를 지키느라 클릭당 비용이 계속 오른다.
  action: 입찰가를 내려 3위 안팎을 시험하고 구체적인 긴 검색어를 늘린다.
  exception: 1위일 때의 이익이 더 크면 유지한다.
  source: 예시용 합성 자료
  sample: true
- id: cost-overlap
  keywords: [오디언스 중복, 타겟 중복, 오버랩, overlap, 경매 중복, 자기 경쟁, 내부 경쟁, 카니발, 애드셋, 캠페인 통합, 계정 구조, 잠식, 파편화]
  title: 광고 세트끼리 같은 사람을 노릴 때
  condition: 여러 광고 세트의 대상이 크게 겹쳐 노출이 쪼개지고 단가가 불안정하다.
  action: 비슷한 세트를 합치고 남은 세트에는 서로 제외 조건을 건다.
  exception: 대상을 무작위로 나눈 실험은 합치지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: budget-raise
  keywords: [증액, 스케일업, 스케일링, scaling, ROAS, 학습 초기화, 머신러닝, 점진적, 예산 확대, 볼륨 확대, 러닝 리셋, 증액 폭, 단계적]
  title: 예산은 조금씩 올린다
  condition: 목표 수익률을 넘긴 캠페인에 돈을 더 쓰려 한다.
  action: 한 번에 20% 안쪽으로 올리고 사흘씩 지켜본다.
  exception: 하루짜리 행사는 별도 캠페인으로 집행한다.
  source: 예시용 합성 자료
  sample: true
- id: budget-unspent
  keywords: [미소진, 소진 안 됨, 소진율, 코스트캡, 비드캡, cost cap, 입찰가, 목표 CPA, 언더 딜리버리, 게재 부족, 노출 안 됨, 일예산, 지출 저조]
  title: 예산이 다 쓰이지 않을 때
  condition: 비용 상한을 건 캠페인이 하루 예산의 절반도 쓰지 못한다.
  action: 상한을 실제 구매당 비용 가까이로 조금씩 높인다.
  exception: 심사 중이거나 결제 수단에 문제가 있으면 그것부터 푼다.
  source: 예시용 합성 자료
  sample: true
- id: budget-early
  keywords: [조기 소진, 데이파팅, dayparting, 페이싱, 광고 스케줄, 일예산, 균등 배분, 예산 고갈, 피크 타임, 야간, 시간 타겟팅, 빠른 소진]
  title: 오전에 바닥나는 하루 예산
  condition: 주문은 밤에 많은데 광고비가 점심 전에 모두 나간다.
  action: 시간대별 집행 비중을 조정해 저녁 몫을 남긴다.
  exception: 아침 배송 마감이 있는 식품은 오전 성과부터 확인한다.
  source: 예시용 합성 자료
  sample: true
- id: budget-small
  keywords: [소액, 저예산, 선택과 집중, 예산 분산, 스몰 브랜드, 소상공인, 초기 브랜드, 스타트업, 캠페인 통합, 미디어 믹스, 학습 데이터 부족, 히어로 상품, 예산 배분]
  title: 적은 예산은 한곳에 모은다
  condition: 월 광고비가 100만 원 안팎인데 매체와 캠페인을 여러 개로 나눴다.
  action: 매체 하나와 대표 상품 하나로 줄여 구매 기록을 쌓는다.
  exception: 이미 이익을 내는 검색 광고는 남긴다.
  source: 예시용 합성 자료
  sample: true
- id: page-speed
  keywords: [로딩, 로딩 속도, 랜딩, LPV, 랜딩 도달률, 이탈률, 모바일, LCP, GIF, 레이지 로딩, 느린 사이트, 이미지 용량, 바운스]
  title: 페이지가 뜨기 전에 떠나는 사람
  condition: 링크 클릭 수에 비해 도착 페이지 조회가 훨씬 적고 휴대전화에서 열리는 데 4초 넘게 걸린다.
  action: 무거운 이미지와 움직이는 그림을 압축하고 아래쪽은 나중에 불러온다.
  exception: 속도가 정상이면 조회 측정 누락을 의심한다.
  source: 예시용 합성 자료
  sample: true
- id: page-mismatch
  keywords: [메시지 매치, message match, 랜딩, 불일치, 이탈률, 바운스, 퍼스트 뷰, 일관성, 히어로 배너, 연결 URL, 상페, 기대 괴리, 즉시 이탈]
  title: 광고와 첫 화면의 약속을 맞춘다
  condition: 광고에서 본 상품과 혜택이 도착한 페이지 위쪽에 없어 곧바로 나간다.
  action: 광고의 사진과 문구를 첫 화면에 그대로 이어 놓는다.
  exception: 여러 상품을 소개한 광고는 모음 페이지로 보낸다.
  source: 예시용 합성 자료
  sample: true
- id: page-long
  keywords: [상페, PDP, 스크롤 깊이, 스크롤 이탈, 히트맵, USP, 소구점, 플로팅 버튼, 스티키 CTA, 상단 배치, 랜딩, 구성 개편, 두괄식]
  title: 긴 상세 페이지는 순서를 바꾼다
  condition: 방문자 대부분이 브랜드 이야기를 지나지 못해 아래의 핵심 장점을 보지 않는다.
  action: 살 이유 세 가지를 위로 올리고 구매 버튼을 화면에 고정한다.
  exception: 고가 제품은 설명을 지우지 말고 접어 둔다.
  source: 예시용 합성 자료
  sample: true
- id: page-options
  keywords: [결정 장애, 선택 장애, 선택 과부하, 선택의 역설, 옵션 단순화, SKU, 옵션 이탈, 베스트 뱃지, 큐레이션, 드롭다운, 디폴트, 복잡한 옵션, UX]
  title: 선택지가 많아 고르지 못할 때
  condition: 맛과 용량 조합이 스무 개를 넘고 옵션 창을 연 뒤 나가는 사람이 많다.
  action: 대표 구성 세 개만 먼저 보여 주고 하나에 추천 표시를 한다.
  exception: 단골이 쓰는 전체 목록은 따로 남긴다.
  source: 예시용 합성 자료
  sample: true
- id: checkout-shipping
  keywords: [택배비, 배송료, 결제 이탈, 체크아웃, 숨은 비용, 장바구니 이탈, 추가 비용, 최종 금액, 순차 공개 가격, 드립 프라이싱, 결제 직전, 사전 고지]
  title: 마지막에 드러나는 배송비
  condition: 주문서에서 배송비가 더해지는 순간 구매 포기가 몰린다.
  action: 상품 화면에서부터 배송비를 포함한 총액을 알린다.
  exception: 도서 산간 추가 요금은 주소 입력 뒤 안내한다.
  source: 예시용 합성 자료
  sample: true
- id: checkout-signup
  keywords: [회원 가입, 게스트 체크아웃, 간편 가입, 소셜 로그인, 카카오싱크, 가입 허들, 가입 강제, 결제 이탈, 로그인 장벽, 퍼널 이탈, 마찰, guest checkout]
  title: 가입을 요구하면 주문이 끊긴다
  condition: 구매 버튼을 누른 신규 방문자가 로그인 화면에서 대거 빠진다.
  action: 비회원 주문을 열고 가입 권유는 결제 뒤로 옮긴다.
  exception: 성인 확인이 필요한 상품은 인증을 생략하지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: checkout-inapp
  keywords: [인앱, 웹뷰, webview, 결제 오류, PG, 인스타그램, 앱카드, 간편 결제, 리다이렉트, 딥링크, 결제 에러, 튕김, 외부 브라우저]
  title: 앱 안 브라우저의 결제 실패
  condition: 소셜 앱에서 바로 들어온 방문자만 결제 승인 단계에서 실패한다.
  action: 기기별로 직접 결제해 보고 카드 앱에서 돌아오는 연결을 고친다.
  exception: 모든 유입에서 실패하면 결제 대행사 장애를 확인한다.
  source: 예시용 합성 자료
  sample: true
- id: checkout-reminder
  keywords: [장바구니 이탈, 카트 어밴던, abandoned cart, 리마인드, 알림톡, 친구톡, 앱 푸시, CRM, 자동화 메시지, 미결제, 방치, 구매 회수, 넛지]
  title: 담아 두고 잊은 사람에게 알리기
  condition: 장바구니에 상품을 넣고 하루가 지나도록 주문하지 않은 회원이 많다.
  action: 수신에 동의한 회원에게 담은 상품을 한 번 상기시킨다.
  exception: 첫 알림부터 쿠폰을 주면 일부러 기다리게 되므로 피한다.
  source: 예시용 합성 자료
  sample: true
- id: price-bundle
  keywords: [객단가, AOV, 번들, bundle, 세트 상품, 기획 세트, 크로스셀, 업셀, 교차 판매, 다구성, 합포장, 건단가, 바스켓 사이즈]
  title: 한 개씩만 사면 묶음을 만든다
  condition: 주문 대부분이 단품 하나라 주문당 금액이 광고비를 감당하지 못한다.
  action: 함께 쓰는 제품을 두세 개 묶어 기본 구성으로 내놓는다.
  exception: 처음 접하는 맛은 낱개 선택을 남긴다.
  source: 예시용 합성 자료
  sample: true
- id: price-free-shipping
  keywords: [무배, 객단가, AOV, 배송비 정책, 최소 주문 금액, 무배 허들, 임계값, 프로그레스 바, 추가 구매 유도, 업셀, 택배비, 무배 조건, free shipping]
  title: 무료 배송 기준은 평균보다 조금 위에
  condition: 대부분의 주문이 무료 배송 기준을 이미 넘거나 한참 못 미친다.
  action: 기준을 평균 주문액보다 20%쯤 높게 잡고 모자란 금액을 보여 준다.
  exception: 냉동 상품은 포장 원가를 따로 계산한다.
  source: 예시용 합성 자료
  sample: true
- id: price-habit
  keywords: [할인 의존, 할인 중독, 상시 세일, 프로모션 피로, 체리피커, 세일 대기, 정상가, 브랜드 가치 훼손, 가격 방어, 증정, GWP, 쿠폰 남발, 준거 가격]
  title: 잦은 할인이 정가 판매를 죽인다
  condition: 매달 할인을 되풀이하자 행사 없는 주의 주문이 거의 사라졌다.
  action: 행사 간격을 늘리고 가격 인하를 사은품으로 바꾼다.
  exception: 단종 상품 정리는 따로 다룬다.
  source: 예시용 합성 자료
  sample: true
- id: price-expiry
  keywords: [유통기한, 임박 상품, 임박 특가, 재고 처리, 떨이, 클리어런스, 폐기, 악성 재고, 과잉 재고, 땡처리, 마감 세일, 재고 소진, 아울렛]
  title: 소비기한이 가까운 식품 털기
  condition: 기한이 두 달 안으로 남은 식품이 창고에 많이 쌓였다.
  action: 날짜를 분명히 적은 별도 상품으로 만들어 한정 할인한다.
  exception: 기한 안에 먹기 힘든 대용량 묶음은 만들지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: measure-lag
  keywords: [전환 지연, 컨버전 래그, conversion lag, 리포트 딜레이, 데이터 반영, 시차, 소급, 어트리뷰션, 전일 ROAS, 대시보드, 전환 누락, 광고 관리자, 업데이트 지연]
  title: 어제 전환은 늦게 채워진다
  condition: 실제 주문은 평소와 같은데 매체 보고서의 전날 구매만 적다.
  action: 설정을 건드리지 말고 이삼일 뒤 다시 내려받는다.
  exception: 실제 주문도 줄었다면 집계 지연이 아니다.
  source: 예시용 합성 자료
  sample: true
- id: measure-attribution
  keywords: [어트리뷰션, attribution, 중복 기여, 과대 집계, 매출 불일치, 라스트 클릭, 뷰스루, MER, 블렌디드 ROAS, GA4, 룩백 윈도우, 뻥튀기, 멀티 터치]
  title: 매체별 매출을 더하면 실제보다 클 때
  condition: 여러 매체가 같은 주문을 저마다 자기 성과로 세어 합계가 쇼핑몰 매출을 넘는다.
  action: 전체 보고는 쇼핑몰 주문으로 하고 매체의 기여 기간을 맞춘다.
  exception: 한 매체에서 정확히 두 배라면 태그부터 본다.
  source: 예시용 합성 자료
  sample: true
- id: measure-double
  keywords: [픽셀, CAPI, 전환 API, 중복 제거, 디듀프, deduplication, event_id, 이벤트 ID, 이중 집계, 더블 카운팅, 서버 사이드, GTM, 태그 중복]
  title: 구매 한 건이 두 번 잡힐 때
  condition: 서버 전송을 추가한 날부터 구매 이벤트가 주문의 두 배가 됐다.
  action: 브라우저와 서버가 같은 이벤트 식별자를 보내게 해 중복을 없앤다.
  exception: 완료 화면을 새로 고칠 때만 늘면 발동 조건을 고친다.
  source: 예시용 합성 자료
  sample: true
- id: measure-source
  keywords: [UTM, 유티엠, GA4, 다이렉트, direct, 소스 매체, 파라미터 유실, 리다이렉트, 리퍼러, not set, unassigned, 트래킹 링크, 애널리틱스]
  title: 유입 경로가 직접 방문으로 뭉칠 때
  condition: 광고를 늘렸는데 분석 도구에는 출처를 모르는 방문만 늘었다.
  action: 링크마다 추적 매개변수를 달고 주소가 넘어갈 때 지워지는지 확인한다.
  exception: 방송에 나온 직후에는 실제 직접 방문일 수 있다.
  source: 예시용 합성 자료
  sample: true
- id: test-sample
  keywords: [AB 테스트, A/B 테스트, 통계적 유의성, 샘플 사이즈, 모수 부족, 위너, 조기 종료, 테스트 기간, 신뢰도, 성급한 판단, 우연, 데이터 부족, 유의미]
  title: 구매 몇 건으로 승자를 정하지 않는다
  condition: 비교 실험을 시작한 지 이틀이고 소재마다 구매가 다섯 건 안팎이다.
  action: 적어도 일주일 동안 미리 정한 표본이 찰 때까지 돌린다.
  exception: 문구 오류가 있는 소재는 바로 끈다.
  source: 예시용 합성 자료
  sample: true
- id: test-one-change
  keywords: [AB 테스트, A/B 테스트, 변수 통제, 단일 변수, 변인, 스플릿 테스트, 실험 설계, 가설 검증, 소재 테스트, 다변량, 카피 테스트, 원인 분리]
  title: 한 번에 하나만 바꿔 비교한다
  condition: 두 시안의 사진과 문구, 혜택이 모두 달라 무엇이 통했는지 모른다.
  action: 한 요소만 다르게 하고 나머지는 똑같이 맞춘다.
  exception: 초기의 큰 방향 탐색은 통째로 비교해도 된다.
  source: 예시용 합성 자료
  sample: true
- id: test-holdout
  keywords: [증분, 인크리멘탈리티, incrementality, 홀드아웃, holdout, 대조군, 통제 집단, 전환 리프트, 순효과, 인과, 오가닉 잠식, iROAS, 리프트 테스트]
  title: 광고가 없어도 샀을 사람 가려내기
  condition: 보고된 성과는 좋은데 광고가 매출을 실제로 보탰는지 의심스럽다.
  action: 대상 일부를 무작위로 떼어 광고를 보여 주지 않고 구매율을 견준다.
  exception: 주문이 너무 적으면 차이를 읽기 어렵다.
  source: 예시용 합성 자료
  sample: true
- id: test-starved
  keywords: [예산 쏠림, 노출 편중, 몰빵, 신규 소재, 위너 소재, ABO, CBO, 테스트 캠페인, 균등 배분, 소진 안 됨, 콜드 스타트, 크리에이티브 테스트, 독식]
  title: 새 소재가 노출을 받지 못할 때
  condition: 기존 우수 소재가 광고비를 독차지해 새 시안을 평가할 수 없다.
  action: 시험용 캠페인을 따로 열어 시안마다 같은 금액을 보장한다.
  exception: 심사에 걸려 멈춘 것은 아닌지 먼저 본다.
  source: 예시용 합성 자료
  sample: true
- id: retarget-frequency
  keywords: [빈도, 프리퀀시, frequency cap, 빈도 제한, 리타겟팅, 리마케팅, 과다 노출, 광고 피로, 부정 피드백, 반복 노출, 따라다니는 광고, 거부감, 캡핑]
  title: 같은 방문자에게 너무 자주 보일 때
  condition: 재방문 유도 광고가 한 사람에게 주 10회 넘게 나가고 숨김이 늘었다.
  action: 노출 횟수에 상한을 두고 대상 규모에 맞게 예산을 줄인다.
  exception: 이틀 이하의 마감 안내는 조금 높아도 된다.
  source: 예시용 합성 자료
  sample: true
- id: retarget-exclude
  keywords: [기구매자, 구매자 제외, 디타겟팅, 제외 타겟, 기존 고객, 맞춤 타겟, 커스텀 오디언스, 리타겟팅, 서프레션, 광고비 낭비, 웰컴 쿠폰, 번 픽셀]
  title: 방금 산 사람은 대상에서 뺀다
  condition: 이미 결제한 고객에게 첫 구매 혜택 광고가 계속 나간다.
  action: 최근 구매 명단을 날마다 갱신해 신규 획득 캠페인에서 제외한다.
  exception: 함께 쓸 다른 상품을 권하는 광고는 남긴다.
  source: 예시용 합성 자료
  sample: true
- id: retarget-window
  keywords: [리타겟팅, 리마케팅, 리센시, recency, 최신성, 세그먼트, 룩백 윈도우, 모수 기간, 기간별 분리, 맞춤 타겟, 웜 오디언스, 경과일, 보유 기간]
  title: 방문한 지 며칠인지로 나눈다
  condition: 어제 온 사람과 석 달 전에 온 사람을 한 묶음으로 다시 겨냥한다.
  action: 방문 후 3일, 14일, 30일로 나누고 최근 집단에 더 쓴다.
  exception: 집단이 너무 작아지면 구간을 합친다.
  source: 예시용 합성 자료
  sample: true
- id: retarget-lookalike
  keywords: [룩어라이크, lookalike, LAL, 유사 타겟, 시드, 소스 오디언스, 고가치 고객, LTV, VIP, 충성 고객, 체리피커, 모수 품질, 이벤트 참여자]
  title: 닮은 고객 찾기는 단골 명단으로
  condition: 경품 응모자를 바탕으로 넓힌 유사 타깃에서 구매가 나오지 않는다.
  action: 여러 번 샀거나 많이 쓴 고객으로 원본 명단을 바꾼다.
  exception: 명단이 수백 명에 못 미치면 전체 구매자를 쓴다.
  source: 예시용 합성 자료
  sample: true
- id: repeat-cycle
  keywords: [재구매 주기, 구매 주기, 소진 시점, 리필, 리마인드, CRM, 리텐션, 알림톡, 자동화, 발송 타이밍, 재구매율, 트리거 메시지, 개인화]
  title: 다 쓸 무렵에 다시 권한다
  condition: 한 통을 비우는 데 약 6주가 걸리는데 안내는 모두에게 같은 날 보낸다.
  action: 각자의 구매일에서 5주가 지났을 때 재주문 링크를 보낸다.
  exception: 여러 개를 산 고객은 수량만큼 늦춘다.
  source: 예시용 합성 자료
  sample: true
- id: repeat-dormant
  keywords: [휴면, 윈백, winback, 이탈 고객, 재활성화, 컴백 쿠폰, 장기 미구매, CRM, 리텐션, 잠자는 고객, RFM, 웨이크업, 비활성]
  title: 반년 넘게 오지 않은 고객
  condition: 예전에는 자주 샀지만 여섯 달째 주문이 없는 회원이 늘었다.
  action: 그동안 달라진 점과 복귀 혜택을 두 번까지만 보낸다.
  exception: 명절에만 사는 고객은 떠난 것으로 보지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: repeat-subscription
  keywords: [구독, 구독 취소, 해지 방어, 이탈률, churn, 스킵, 일시 정지, 배송 주기, 정기 결제, 리텐션, 서브스크립션, 쌓임, 구독 유지]
  title: 정기 배송을 끊으려는 고객
  condition: 식품 정기 배송의 셋째 회차에 아직 남았다는 이유로 해지가 몰린다.
  action: 한 회 건너뛰기와 간격 변경을 쉽게 고를 수 있게 한다.
  exception: 해지 버튼을 숨기거나 절차를 늘리지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: repeat-trial
  keywords: [샘플, 샘플링, 트라이얼, 본품 전환율, 미니 사이즈, 100원 딜, 체험팩, 페이백, 업셀, 풀사이즈, 후속 메시지, CRM, 미끼 상품]
  title: 체험분에서 본품으로 잇기
  condition: 작은 체험 키트는 많이 나가는데 정품 용량을 사는 사람이 드물다.
  action: 도착 일주일 뒤 체험비만큼 빼 주는 본품 혜택을 보낸다.
  exception: 피부에 맞지 않았다고 답한 고객에게는 보내지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: review-none
  keywords: [리뷰, 리뷰 0개, 리뷰 확보, 포토 리뷰, 체험단, 사회적 증거, 소셜 프루프, 콜드 스타트, 런칭, 상품평, 리뷰 이벤트, 신뢰, 리뷰 요청]
  title: 후기가 없는 신제품
  condition: 막 나온 상품에 구매평이 거의 없어 방문자가 망설인다.
  action: 광고를 키우기 전에 초기 구매자에게 사진 후기를 부탁해 서른 건을 모은다.
  exception: 좋은 평가를 조건으로 보상하지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: review-negative
  keywords: [부정 리뷰, 악평, 1점, 평점 하락, 컴플레인, 클레임, VOC, 리뷰 관리, CS 대응, 누수, 불량, 평판, 혹평]
  title: 낮은 별점이 맨 위에 걸렸을 때
  condition: 용기가 샌다는 불만 후기가 상단에 보인 뒤 전환율이 떨어졌다.
  action: 원인을 고치고 교환 방법과 개선한 날짜를 답글로 밝힌다.
  exception: 사실에 근거한 불만을 숨기거나 지우지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: review-reuse
  keywords: [UGC, 2차 활용, 리뷰 소재, 저작권, 초상권, 사용 동의, 리그램, 라이선스, 테스티모니얼, 리뷰 캡처, 무단 사용, 포토 리뷰, 인용]
  title: 고객 후기를 광고에 쓰려면
  condition: 고객이 올린 사진과 글이 좋아 광고 소재로 옮기고 싶다.
  action: 작성자에게 사용할 매체와 기간을 알리고 서면으로 허락받는다.
  exception: 허락을 받아도 질병이 나았다는 내용은 쓰지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: review-comments
  keywords: [악플, 댓글 관리, 스팸, 모더레이션, 대댓글, 부정 댓글, 댓글 숨기기, 커뮤니티 관리, CS, 문의 응대, 여론, 방치, 부작용]
  title: 광고 아래 댓글을 비워 두지 않는다
  condition: 광고 게시물에 질문과 비난, 도배 글이 답 없이 쌓인다.
  action: 하루 두 번 질문에 답하고 욕설과 도배만 가린다.
  exception: 이상 반응 신고는 가리지 말고 상담 담당자에게 넘긴다.
  source: 예시용 합성 자료
  sample: true
- id: creator-fit
  keywords: [인플루언서, 크리에이터, 마이크로, 나노, 팔로워, 섭외, 선정 기준, 오디언스 핏, 유튜버, 협찬, 메가 인플루언서, 참여율, 타겟 적합도]
  title: 구독자 수보다 시청자 구성
  condition: 유명한 창작자에게 맡겼는데 조회만 많고 우리 고객층의 반응은 없다.
  action: 시청자의 나이와 관심사를 받아 보고 잘 맞는 소규모 창작자 여럿을 고른다.
  exception: 전국에 이름을 알리는 것이 목적이면 규모도 따진다.
  source: 예시용 합성 자료
  sample: true
- id: creator-disclosure
  keywords: [뒷광고, 협찬 표기, 유료 광고 포함, 공정위, 경제적 이해관계, 추천 보증 심사 지침, 인플루언서, 표시광고법, 해시태그, 체험단, 시딩, PPL, 고지]
  title: 대가를 준 게시물은 첫머리에 밝힌다
  condition: 제품이나 원고료를 받은 창작자가 그 사실을 더보기 아래에만 적었다.
  action: 영상 시작과 본문 첫 줄에 광고임을 알아보기 쉽게 표시하게 한다.
  exception: 돈 없이 제품만 보낸 경우에도 표시는 필요하다.
  source: 예시용 합성 자료
  sample: true
- id: creator-code
  keywords: [인플루언서, 크리에이터, 프로모 코드, 어필리에이트, 제휴 링크, UTM, 성과 측정, 기여도, 트래킹, 협찬 효과, 추천인 코드, ROI, 정산]
  title: 창작자마다 다른 할인 코드
  condition: 여러 창작자가 같은 주에 게시해 누가 주문을 만들었는지 모른다.
  action: 사람마다 전용 코드와 링크를 주고 주문을 따로 센다.
  exception: 코드가 쿠폰 모음 사이트에 퍼졌다면 그 주문은 뺀다.
  source: 예시용 합성 자료
  sample: true
- id: creator-boost
  keywords: [파트너십 광고, 화이트리스팅, 스파크 애즈, Spark Ads, 부스팅, 브랜디드 콘텐츠, 인플루언서, 크리에이터, 2차 활용, 오가닉, 협찬 콘텐츠, 증폭, whitelisting]
  title: 반응 좋은 협업 게시물에 광고비 싣기
  condition: 창작자의 게시물이 자연 도달만으로 저장과 구매를 만들고 있다.
  action: 광고 권한을 받아 창작자 계정 이름으로 유료 노출을 넓힌다.
  exception: 음원의 상업 이용 권리가 없으면 먼저 바꾼다.
  source: 예시용 합성 자료
  sample: true
- id: policy-cosmetic
  keywords: [화장품법, 식약처, 의약품 오인, 금지 표현, 과대 광고, 과장, 효능 표현, 광고 심의, 트러블, 아토피, 행정 처분, 금칙어, 표시광고]
  title: 화장품은 치료한다고 말하지 않는다
  condition: 크림 광고 문구에 여드름 치료나 피부 재생 같은 말이 들어 있다.
  action: 의약품처럼 읽히는 말을 빼고 근거가 있는 보습과 사용감으로 고친다.
  exception: 기능성 제품은 인정받은 범위 안에서 말할 수 있다.
  source: 예시용 합성 자료
  sample: true
- id: policy-food
  keywords: [건기식 오인, 식품표시광고법, 식약처, 부당 광고, 과대 광고, 다이어트 효능, 기능성 표시, 디톡스, 면역력, 살 빠지는, 금지 표현, 질병 예방, 허위]
  title: 일반 식품에 건강 효과를 붙이지 않는다
  condition: 보통의 차나 젤리를 혈당과 체지방을 낮추는 것처럼 소개한다.
  action: 효과 주장을 빼고 맛과 원료, 영양 성분을 사실대로 적는다.
  exception: 건강기능식품은 인정된 내용으로 심의를 거쳐 쓴다.
  source: 예시용 합성 자료
  sample: true
- id: policy-before-after
  keywords: [비포 애프터, before after, 비애프, 반려, 비승인, 리젝, 메타 정책, 광고 검수, 정책 위반, 심의, 클로즈업, 재심사, 계정 제한]
  title: 전후 비교 사진이 심사에 막힐 때
  condition: 사용 전과 후의 피부를 확대한 이미지 때문에 광고 승인이 거절됐다.
  action: 비교 사진을 제형과 바르는 장면으로 바꿔 다시 제출한다.
  exception: 같은 사진을 조금 잘라 되풀이해 내지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: policy-ranking
  keywords: [최상급 표현, 넘버원, No.1, 1등, 최고, 유일, 실증, 표시광고법, 공정위, 랭킹, 배타적 표현, 입증 자료, 각주]
  title: 1위라고 쓰려면 근거를 붙인다
  condition: 판매 1위나 최초라는 문구를 출처 없이 쓰려 한다.
  action: 조사 기관과 기간, 비교 범위를 문구 가까이에 적는다.
  exception: 자료가 없거나 오래됐다면 문구를 뺀다.
  source: 예시용 합성 자료
  sample: true
- id: channel-offline
  keywords: [오프라인, 올리브영, 올영, 옴니채널, 후광 효과, 헤일로, ROAS 하락, O2O, 리테일, 채널 이동, 스필오버, 통합 성과, 드럭스토어]
  title: 매장에서 팔리면 온라인 성과가 낮아 보인다
  condition: 화장품 편집 매장에 입점한 뒤 자사몰 광고 수익률은 내리고 매장 판매는 늘었다.
  action: 광고한 지역의 매장 판매를 합쳐 전체 효과를 평가한다.
  exception: 같은 때 매장 단독 행사가 있었다면 그 몫을 뺀다.
  source: 예시용 합성 자료
  sample: true
- id: channel-price
  keywords: [쿠팡, 오픈마켓, 최저가, 가격 비교, 네이버 쇼핑, 스마트스토어, 마켓플레이스, 채널 충돌, 자사몰 이탈, 단독 구성, D2C, 리셀러, 가격 역전]
  title: 외부 장터가 더 쌀 때
  condition: 광고를 보고 온 사람이 가격을 검색한 뒤 더 싼 입점 쇼핑몰에서 산다.
  action: 자사몰에만 있는 구성과 적립 혜택을 만든다.
  exception: 다른 판매자에게 판매 가격을 강요하지 않는다.
  source: 예시용 합성 자료
  sample: true
- id: channel-margin
  keywords: [ROAS, 마진, BEP, 손익분기 ROAS, 영업 이익, 순이익, 역마진, 수익성, POAS, 유닛 이코노믹스, 변동비, 팔수록 손해, ROI]
  title: 수익률은 좋은데 남는 돈이 없을 때
  condition: 광고 수익률 목표는 넘겼지만 원가와 판매 수수료, 물류비를 빼면 적자다.
  action: 판매처별 공헌 이익으로 손익분기 수익률을 다시 구한다.
  exception: 재구매 이익이 확인된 상품은 회수 기간을 정해 감수할 수 있다.
  source: 예시용 합성 자료
  sample: true
- id: channel-live
  keywords: [라이브 커머스, 라방, 쇼핑 라이브, 사전 홍보, 티저, 모객, 사전 알림, 라이브 방송, 동시 접속, 프리 마케팅, 쇼라, 방송 유입, 예열]
  title: 생방송 판매는 시작 전에 모은다
  condition: 판매 방송이 시작된 뒤에야 광고를 켜서 초반 시청자가 적다.
  action: 사흘 전부터 방송 한정 혜택을 예고하고 알림 신청을 받는다.
  exception: 준비 수량이 적으면 기존 고객에게만 알린다.
  source: 예시용 합성 자료
  sample: true
