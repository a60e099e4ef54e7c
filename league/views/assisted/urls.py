from django.urls import URLPattern, URLResolver, include, path

from league.views.assisted import board, picks, plots, review, ring, switches, uses

_ring = [
    path("manager/", ring.manager, name="ring-manager"),
    path("cards/", ring.ask, name="ring-cards"),
    path("choose/", ring.choose, name="ring-choose"),
    path("roll/", ring.roll, name="ring-roll"),
    path("stand/", ring.let_it_stand, name="ring-stand"),
    path("effect/", ring.switch_effect, name="ring-effect"),
    path("dice/", ring.real_dice, name="ring-dice"),
    path("reroll/", ring.reroll, name="ring-reroll"),
    path("tie-break/", ring.take_back_tiebreak, name="ring-tiebreak"),
    path("ruling/", ring.rule, name="ring-ruling"),
    path("call-off/", ring.call_off, name="ring-call-off"),
    path("preview/", review.preview, name="ring-preview"),
    path("save/", review.save, name="ring-save"),
]

_table: list[URLPattern | URLResolver] = [
    path("switch/", switches.switch, name="switch"),
    path("pool/", board.pool, name="pool"),
    path("board/reveal/", board.reveal, name="reveal"),
    path("board/pawn/", board.pawn, name="pawn"),
    path("board/<int:booking_id>/challenge/", board.call_out, name="call-out"),
    path("board/<int:booking_id>/scratch/", board.scratch, name="scratch"),
    path("board/challenges/<int:callout_id>/", board.answer, name="answer"),
    path("ring/", board.begin, name="ring-begin"),
    path("ring/pick/", picks.pick, name="ring-pick"),
    path("ring/<int:pending_id>/", include(_ring)),
    path("plots/", plots.plots, name="plots"),
    path("plots/draw/<int:match_id>/", plots.draw, name="plot-draw"),
    path("plots/pass/", plots.hand_over, name="plot-pass"),
    path("use/", uses.use, name="use"),
    path("effects/", plots.effects, name="effects"),
]

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("rules/", switches.rules, name="rules"),
    path("table/", include(_table)),
]
