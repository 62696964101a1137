format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-11-16'
end: '2026-12-27'
digest: 332ea786189ac183b592834ef86112a4036ac1be77ed8612fdacef75b6191bc9
