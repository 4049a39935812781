"""RLCard's doudizhu-rule-v1 as a bot. Unlike docs/rlcard_bot.py, it builds only what that reads."""

from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from tests.doudizhu_deals import to_beat
from tests.rlcard_oracle import FROM_RLCARD, TO_RLCARD, follows


def play(hand, kitty, history):
    top = to_beat(history)
    answers = [ranks.translate(TO_RLCARD) for ranks in follows(hand, top)] if top else []
    seen = {
        "current_hand": hand.translate(TO_RLCARD),
        "trace": [(n % 3, ranks.translate(TO_RLCARD) or "pass") for n, ranks in enumerate(history)],
        "actions": ["pass", *answers],  # It reads these only when following.
        "landlord": 0,
        "self": len(history) % 3,
    }
    action = str(DouDizhuRuleAgentV1().step({"raw_obs": seen}))
    return "" if action == "pass" else action.translate(FROM_RLCARD)
