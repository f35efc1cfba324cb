"""How each bot chooses its hand and its moves."""
