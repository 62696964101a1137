format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-10-01'
end: '2026-11-18'
digest: 17209aa7c6586ff4f55ee7255fb15c1ea0412ef19a135a3916f4664a84cc17aa
