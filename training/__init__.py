"""Makes every fitted number, and reports on it. See README.md."""
