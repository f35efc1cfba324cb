from django.contrib import admin
from django.urls import path

from . import views

staff_only = admin.site.admin_view

urlpatterns = [
    path("", staff_only(views.manage_view), name="second_factor"),
    path("set-up/", staff_only(views.set_up_view), name="second_factor_set_up"),
    path("code/", staff_only(views.code_view), name="second_factor_code"),
]
