"""The least that a Streamlit page can do to follow a drag: the yardstick for one.

Streamlit's own slider waits for the release. This one sends its newest value whenever no other
is on its way, as the dashboard's do.
"""

import streamlit as st

SLIDER = """
export default ({ data, parentElement, setStateValue }) => {
  const input = parentElement.querySelector("input");
  input.sent ??= input.value;
  input.oninput = () => {
    if (input.sent !== data.value || input.sent === input.value) return;
    input.sent = input.value;
    setStateValue("value", input.value);
  };
  input.oninput();
};
"""
TRACK = '<div class="track"><input type="range" max="60" value="0" style="width: 100%"></div>'

slider = st.components.v2.component("live_slider", html=TRACK, js=SLIDER, isolate_styles=False)
value = st.session_state.get("value", {}).get("value") or "0"
slider(key="value", data={"value": value}, on_value_change=lambda: None)
st.markdown(f"The value is {value}.")
