"""Grades how phone agents ask for things and answer complaints."""
