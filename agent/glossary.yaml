# Your team's words for metrics and subjects. They are added to pallye's own, and figures are bound with both.
format: 1
# metrics:
#   cpa: {names: [전단가]}
#   signups: {names: [가입, 가입 수], adds: true, better: higher}
# subjects:
#   UGC_SunStick_15s: [선스틱]
