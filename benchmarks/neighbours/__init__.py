"""Times two players and a bot while other clients do their worst: `make neighbours`."""
