format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-03-02'
end: '2026-04-05'
digest: e670d8951b7651456b46600eecc86979aa7ac79952689e465ed3b403b56a321b
