"""`cardtable admin`: the operator's commands."""
