from django.urls import path

from league.next_show import views

campaign = [
    path("next-show/date/", views.date, name="next-show-date"),
    path("next-show/poster/", views.poster, name="next-show-poster"),
    path("next-show/poster.png", views.poster_image, name="next-show-poster-image"),
    path("next-show/calendar.ics", views.calendar, name="next-show-calendar"),
    path("next-show/call-out/", views.new_call_out, name="next-show-call-out"),
    path("call-outs/<int:call_out_id>/withdraw/", views.withdraw, name="call-out-withdraw"),
]
