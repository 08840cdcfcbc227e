"""The least that a Streamlit page can do when a slider moves: the yardstick for a move."""

import streamlit as st

st.markdown(f"The value is {st.slider('Value', 0, 100, key='value')}.")
