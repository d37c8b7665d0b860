"""Put audits, test sets and the answer to a position into words."""
