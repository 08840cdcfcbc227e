"""Money is whole cents. This reads and writes it as dollars."""

from craps_core.checks import refusal, written_amount

MAX_CENTS = 1_000_000_00


def dollars(amount: float) -> str:
    """Cents as dollars, without cents when there are none."""
    return f"{'−' if amount <= -0.5 else ''}${abs(amount) / 100:,.2f}".removesuffix(".00")


def cents(value: object, name: str, most: int = MAX_CENTS) -> int:
    """An amount written in dollars, as whole cents."""
    amount = written_amount(value.strip().removeprefix("$") if isinstance(value, str) else value)
    if amount is None or (amount * 100).denominator != 1 or not 1 <= amount * 100 <= most:
        raise refusal(f"{name} must be from $0.01 to {dollars(most)}, in whole cents", value)
    return int(amount * 100)
