format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-10-01'
end: '2026-11-18'
digest: c0da259518925f8fbb461b7e588ec93bee5253e545b8e1e90cc98aaa16ad7877
