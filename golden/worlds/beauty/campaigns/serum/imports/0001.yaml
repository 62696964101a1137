format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-06-01'
end: '2026-07-14'
digest: 7a2b2527aa508a364502af033f8056e924bed5f03efffede8e1e5cf4578d5f93
