import pytest

from craps_ui.shell.sharing import only_here, qr_code
from tests.ui.app import control, controls, open_page, transmit


def served_at(root):
    app = open_page()
    return transmit(app, ("root", [*control(app, "receipt")["calls"]["root"], root]))


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8501", "127.1.2.3", "localhost", "a.LOCALHOST:80", "[::1]:8501", "0.0.0.0"]
)
def test_a_link_to_this_computer_says_so(host):
    assert "--server.address 0.0.0.0" in only_here(f"http://{host}/craps/?seed=1")


@pytest.mark.parametrize(
    "host", ["192.168.1.127:8501", "localhost.example.org", "127.example.org", "[2001:db8::1]"]
)
def test_a_link_that_others_can_open_has_no_notice(host):
    assert only_here(f"http://{host}/?from=localhost") == ""


def test_share_and_its_qr_code_carry_the_notice():
    app = served_at("http://127.0.0.1:8501")
    notice = control(app, "only_here")["warning"]
    assert notice.startswith("No other device can open this link: “127.0.0.1” means this computer.")
    assert control(app, "class_link")["notice"] == notice
    assert "only_here" not in controls(served_at("https://example.org/craps"))


def test_a_qr_code_has_a_limit():
    assert qr_code("https://example.org/").startswith("data:image/svg+xml")
    assert qr_code("https://example.org/?" + "x" * 3_000) is None
