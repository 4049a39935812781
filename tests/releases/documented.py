"""What the released docs show to programs. Add to it when a release documents more."""

# By module: each name, and the arguments that the docs give it, in their order.
NAMES = {
    "cards_core": {"Card": "", "Deck.standard": "", "Deck.shuffle": "", "Deck.draw": ""},
    "cards_core.battleship.bots": {"choose_shot": ""},
    "cards_core.doudizhu": {"classify": "", "legal_plays": "", "readings": "", "IllegalPlay": ""},
    "cards_core.doudizhu.bots": {
        "Advice": "better better_chance played_chance",
        "ImpossiblePosition": "",
        "best_hint": "hand kitty history",
        "choose_bid": "hand highest",
        "choose_play": "hand kitty history level seed",
        "hints": "hand kitty history",
        "review_turn": "hand kitty history played seed",
        "simple_play": "hand kitty history",
        "wants_double": "hand landlord",
        "wants_landlord": "hand robs",
        "warm_up": "",
    },
    "cards_core.doudizhu.endgame": {
        "Position.start": "",
        "Solver": "limit",
        "Solver.best_move": "",
        "Solver.landlord_wins": "",
        "Solver.line": "",
        "Solver.turns_left": "",
        "Solver.winning_moves": "",
        "TooLarge": "",
        "solve": "",
    },
    "cards_core.doudizhu.review": {"judge_turn": "hands kitty history played"},
    "cards_core.doudizhu.variant_bots": {"choose_action": ""},
    "cards_core.poker": {"classify": ""},
    "cards_core.solitaire": {"deal": "", "place": "", "replay": "", "score": "", "view": ""},
    "cards_core.solitaire.bots": {"choose_square": ""},
    "cards_core.tictactoe.bots": {"choose_square": ""},
    "cardsite.asgi": {"application": ""},
    "cardsite.errors": {"register": ""},
    "cardsite.lobby.games": {"Game": "", "register": ""},
    "cardsite.wallet.ledger": {"lock": "", "post": ""},
    "cardsite.wallet.registry": {"entry_kinds": "", "open_stakes": ""},
}

# Run with `python -m`.
MODULES = {
    "cards_core.doudizhu.bots.training.networks": "--deals",
    "cards_core.solitaire.rival.train": "",
}

# A release's `interface.json` has its commands' flags, and its routes. These of them are promised.
ROUTES = ("/api/", "/healthz", "/solitaire/")
