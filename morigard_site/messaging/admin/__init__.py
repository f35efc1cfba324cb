"""The admin's pages for messages. Importing the list's module registers them."""

from . import message_list
