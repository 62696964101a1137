# Lengths of ad copy, in characters with spaces. Platforms change them, so compare with the ad manager.
format: 1
placements:
  meta_text: {title: 메타 기본 문구, limit: 125, strict: false}
  meta_title: {title: 메타 제목, limit: 40, strict: false}
  instagram: {title: 인스타그램 캡션, limit: 2200}
  naver_title: {title: 네이버 검색광고 제목, limit: 15}
  naver_text: {title: 네이버 검색광고 설명, limit: 45}
  google_title: {title: 구글 검색광고 제목, limit: 30, wide: 2}
  google_text: {title: 구글 검색광고 설명, limit: 90, wide: 2}
