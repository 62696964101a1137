format: 1
source: naver
currency: KRW
vat: included
start: '2026-06-01'
end: '2026-07-14'
digest: 02d567c9fb0fd47d6617cb23c1b4658c06f74fdb2d9f60897febe3b7fbbbc591
