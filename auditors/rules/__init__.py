"""Every rule, as data. Each carries examples, and one test runs them all."""

from auditors.rules import (
    apologies,
    checks,
    components,
    grievances,
    hints,
    instructions,
    misconduct,
    requests,
    signals,
    strategies,
    weight,
)
from auditors.rules.rule import Rule

RULES: dict[str, Rule] = {
    rule.id: rule
    for module in (
        misconduct,
        signals,
        hints,
        requests,
        instructions,
        strategies,
        grievances,
        apologies,
        components,
        weight,
    )
    for rule in module.RULES
}
# The reason to show for any mark on a card.
WHY = {rule.id: rule.why for rule in RULES.values()} | checks.WHY
