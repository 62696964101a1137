format: 1
source: table
currency: KRW
vat: excluded
start: '2026-11-02'
end: '2026-11-15'
digest: bf29a460b1c156f0932f8c93512dcfb9243ebffca7539e8d7450cb06f52feeaa
