"""The least that a page with a chart can be: Streamlit, and one Plotly figure."""

import plotly.graph_objects as go
import streamlit as st

st.title("One chart")
figure = go.Figure(go.Scatter(x=[1, 2, 3], y=[2, 1, 3], mode="markers"))
st.plotly_chart(figure.update_layout(title="Three points"))
