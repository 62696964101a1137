format: 1
source: naver
currency: KRW
vat: included
start: '2026-10-01'
end: '2026-11-10'
digest: 82e91eaeff2e6afc152ce5b273d1acfdea8e2a386d1245278f4fe8488af77bbf
