"""The use cases that the API, the workers and the command line all call."""
