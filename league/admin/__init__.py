"""The sticker admin. Django lists, searches and filters; every change goes through an action."""

from django.contrib import admin
from django.contrib.auth import admin as accounts
from django.contrib.auth.models import Group, User
from django.views.generic import RedirectView

from league.admin import access, played, stickers
from league.devices.views.sign_in import sign_out

__all__ = ["accounts", "played", "stickers"]

# Importing Django's own admin for these registered them. Ringside has one account and no groups.
admin.site.unregister([User, Group])

admin.site.site_header = admin.site.site_title = admin.site.index_title = "Sticker admin"
admin.site.empty_value_display = ""
admin.site.app_index_template = "admin/index.html"
admin.site.disable_action("delete_selected")

for _name, _method in {
    "has_permission": access.has_permission,
    "each_context": access.each_context,
    # The site has its own pages for these.
    "logout": sign_out,
    "password_change": RedirectView.as_view(pattern_name="password"),
    "password_change_done": RedirectView.as_view(pattern_name="campaigns"),
}.items():
    setattr(admin.site, _name, _method)
