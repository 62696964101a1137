format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-07-11'
end: '2026-07-14'
digest: 6b569cf2aba5d281fb61e8dba93c5b5b17910ca2616abef586dfdd779e6aefb0
