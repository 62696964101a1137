format: 1
source: meta
currency: KRW
vat: excluded
start: '2026-03-02'
end: '2026-03-22'
digest: 43866b67dc8a1f89414ca934464726fc3067f490437d645bfbde64345af2bedf
