from django.urls import path

from league.cards.views import builder, card_sets, decks, entering, printing, skills, stickers

campaign = [
    path("roster/<slug:slug>/<int:row_id>/photo/", decks.photo, name="photo"),
    path("print/", printing.print_and_play, name="print-and-play"),
    path("print/<slug:slug>/", printing.print_cards, name="print-cards"),
    path("photos/<slug:digest>.jpg", decks.photo_file, name="photo-file"),
    path("masks/<int:seed>.svg", decks.mask, name="mask"),
    path("skills/", skills.skills, name="skills"),
    path("skills/edit/", skills.edit, name="skill-edit"),
    path("card-set/", card_sets.card_set, name="card-set"),
    path("card-set/download/", card_sets.download, name="card-set-download"),
    path("card-set/campaign/", card_sets.another_campaign, name="card-set-campaign"),
    path("roster/<slug:slug>/", decks.deck, name="deck"),
    path("roster/<slug:slug>/new/", entering.new, name="card-new"),
    path("roster/<slug:slug>/<int:row_id>/edit/", decks.edit, name="card-edit"),
    path("roster/<slug:slug>/<int:row_id>/effect/", builder.effect, name="card-effect"),
    path("table/sticker/", stickers.place, name="place-sticker"),
    path("table/sticker/preview/", stickers.preview, name="sticker-preview"),
]
