format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-06-01'
end: '2026-07-14'
digest: e4c4a318e3e5d35c8f587b606dfc787183fbf6d668eb4a90177e9e30d7e816b7
