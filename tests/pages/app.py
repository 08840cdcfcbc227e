"""Opening and reading pages without a browser."""

import re
from pathlib import Path
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

APP = str(Path(__file__).parents[2] / "app.py")
TYPED_FOLD = "fold_type_numbers_or_load_the_second_die"


def open_page(route="home", query=""):
    app = AppTest.from_file(APP, default_timeout=60)
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    return go_to(run(app), route)


def go_to(app, route):
    return run(app.switch_page(f"pages/{route}.py"))


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception
    return app


def unfold(app):
    """Open every folded section, and those inside them."""
    for _ in range(2):
        for key in [key for key in app.session_state if key.startswith("fold_")]:
            app.session_state[key] = True
        run(app)
    return app


def text(app):
    """Everything that the page says, without Markdown's marks."""
    kinds = ("markdown", "caption", "text", "info", "success", "warning", "error", "header")
    parts = [element.value for kind in kinds for element in app.get(kind)]
    parts += [f"{metric.label}: {metric.value}" for metric in app.metric]
    parts += [table.value.to_csv() for table in [*app.table, *app.dataframe]]
    return re.sub(r"[*\\`]", "", "\n".join(parts))


def figure(app, label):
    return next(metric.value for metric in app.metric if metric.label == label)


def query(app):
    return {k: v if isinstance(v, str) else v[-1] for k, v in app.query_params.items()}
