"""Makes the OpenAPI document from the handlers. `make openapi` writes it."""
