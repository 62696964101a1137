format: 1
source: kakao
currency: KRW
vat: unknown
start: '2026-10-01'
end: '2026-11-18'
digest: 4720148ec9e8e96c400b763c60a53d8e85680026b06c2af0e838579a8fbff41f
