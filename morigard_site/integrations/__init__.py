"""The operator's own servers: their keys, the routes that they call, and the webhooks that call them."""
