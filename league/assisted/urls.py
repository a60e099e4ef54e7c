from django.urls import path

from league.assisted.views import board, pending, picks, plots, review, uses

campaign = [
    path("table/pool/", board.pool, name="pool"),
    path("table/board/reveal/", board.reveal, name="reveal"),
    path("table/board/pawn/", board.pawn, name="pawn"),
    path("table/board/<int:booking_id>/challenge/", board.call_out, name="board-challenge"),
    path("table/board/<int:booking_id>/scratch/", board.scratch, name="scratch"),
    path("table/board/challenges/<int:callout_id>/", board.answer, name="answer"),
    # A phone may hold a result that is waiting for one of these addresses, so they stay as they are.
    path("table/ring/", board.begin, name="pending-begin"),
    path("table/ring/pick/", picks.pick, name="pending-pick"),
    path("table/ring/<int:pending_id>/manager/", pending.manager, name="pending-manager"),
    path("table/ring/<int:pending_id>/cards/", pending.ask, name="pending-cards"),
    path("table/ring/<int:pending_id>/choose/", pending.choose, name="pending-choose"),
    path("table/ring/<int:pending_id>/roll/", pending.roll, name="pending-roll"),
    path("table/ring/<int:pending_id>/stand/", pending.let_it_stand, name="pending-stand"),
    path("table/ring/<int:pending_id>/effect/", pending.switch_effect, name="pending-effect"),
    path("table/ring/<int:pending_id>/dice/", pending.real_dice, name="pending-dice"),
    path("table/ring/<int:pending_id>/reroll/", pending.reroll, name="pending-reroll"),
    path("table/ring/<int:pending_id>/tie-break/", pending.take_back_tiebreak, name="pending-tiebreak"),
    path("table/ring/<int:pending_id>/ruling/", pending.rule, name="pending-ruling"),
    path("table/ring/<int:pending_id>/call-off/", pending.call_off, name="pending-call-off"),
    path("table/ring/<int:pending_id>/preview/", review.preview, name="pending-preview"),
    path("table/ring/<int:pending_id>/save/", review.save, name="pending-save"),
    path("table/plots/", plots.plots, name="plots"),
    path("table/plots/draw/<int:match_id>/", plots.draw, name="plot-draw"),
    path("table/plots/pass/", plots.hand_over, name="plot-pass"),
    path("table/use/", uses.use, name="use"),
    path("table/effects/", plots.effects, name="effects"),
]
