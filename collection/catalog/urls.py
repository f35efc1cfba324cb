from django.urls import re_path

from .views import serve_art

urlpatterns = [re_path(r"^art/(?P<digest>[0-9a-f]{64})\.webp$", serve_art, name="art")]
