"""What a player can see of the table, measured in the same way in Chromium and in Firefox."""

from pathlib import Path

# What is left of a common phone's screen between the browser's bars.
SMALL_PHONE = {"width": 390, "height": 664}
SMALL_PHONE_SIDEWAYS = {"width": 750, "height": 340}
# A function in JavaScript.
HIDDEN_PARTS = Path(__file__).with_name("hidden_parts.js").read_text()
