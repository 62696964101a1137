"""The one reader of tables, for exports, labels, trend series and cards."""
