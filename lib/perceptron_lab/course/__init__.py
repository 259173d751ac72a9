"""Lessons, exercises, progress and homework. No Streamlit here."""
