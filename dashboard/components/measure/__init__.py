"""The figures and charts that the pages share."""
