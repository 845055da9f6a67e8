"""The OpenAPI spec, generated from the routes, schemas and registries."""
