"""Reading a page's charts as they are drawn. The rules are in chart_reading.js."""

from pathlib import Path

READER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
# Vega draws a little after Streamlit has finished, and again when a chart's box changes.
AT_REST = """async () => {
  const frame = () => new Promise((then) => requestAnimationFrame(() => setTimeout(then)));
  const charts = () => [...document.querySelectorAll(".stVegaLiteChart")];
  const isWhole = (chart) =>
    chart.querySelector("svg.marks .role-mark > *") &&
    Math.abs(chart.querySelector("svg.marks").getAttribute("width") - chart.clientWidth) < 2;
  const look = () => charts().map((chart) => chart.innerHTML).join();
  const before = look();
  await frame();
  await frame();
  const isLoading = document.querySelector("[data-testid=stSkeleton]");
  return !isLoading && charts().every(isWhole) && look() === before;
}"""
MOST_LOOKS = 600


def charts_drawn(page):
    """Wait until every chart is drawn, and at rest."""
    assert any(page.evaluate(AT_REST) for _ in range(MOST_LOOKS)), "A chart is never drawn."


def read_charts(page):
    """For each chart: its title, what is wrong with it, and how many marks were read."""
    charts_drawn(page)
    return page.evaluate(f"() => {{\n{READER}\nreturn readCharts();\n}}")
