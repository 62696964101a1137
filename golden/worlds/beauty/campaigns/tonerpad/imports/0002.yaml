format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-06-01'
end: '2026-07-14'
digest: fabd02ab4f7f9b10782f3916be2031a66a2b1dcafeb30a5b9554c55a944d2758
