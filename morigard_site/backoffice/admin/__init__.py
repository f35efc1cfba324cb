"""The admin's pages that span the apps. Importing a page's module registers it."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from . import card_sets, economy, groups, players, staff_log, word_list

admin.site.site_header = admin.site.site_title = _("Morigard")
admin.site.index_title = _("Running the game")
