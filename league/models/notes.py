"""How long the group's notes may be. Each is a column of the thing that it is about."""

SHOW_NAME_LENGTH = 80
# A promo, or a note on a match.
REMARK_LENGTH = 500
# A write-up, or a biography.
ARTICLE_LENGTH = 4000
MOST_STARS = 5
