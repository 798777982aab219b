"""The Streamlit app: pages and charts over `auditors`, with no grading or statistics of its own."""
