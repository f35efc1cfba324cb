from django.urls import path
from django.views.i18n import set_language

# Outside /admin/, because the sign-in page has the switch too.
urlpatterns = [path("language", set_language, name="set_language")]
