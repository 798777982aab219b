"""Figures and charts, for Overview, Politeness, Apologies and Weight."""
