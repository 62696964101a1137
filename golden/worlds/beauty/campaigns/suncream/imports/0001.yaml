format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-06-01'
end: '2026-07-14'
digest: 49986a01542685918e61c10e3996e99198958c0eeaa6c70b2ab372afeb7d675b
