format: 1
vat: unknown
columns:
  day: [By Day, Date]
  campaign: [Campaign name]
  group: [Ad group name]
  ad: [Ad name]
  spend: [Cost, Total cost]
  impressions: [Impressions]
  clicks: [Clicks (destination)]
  all_clicks: [Clicks (all)]
  conversions: [Conversions]
  reach: [Reach]
