"""What the browser needs to play a run. Nothing here knows of Streamlit."""
