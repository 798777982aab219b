"""What leaves the product: charts, the report, exports and a card's margin notes."""
