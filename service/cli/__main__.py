"""How the supervisor starts its children."""

from service.cli.main import main

main(prog_name="cardtable")
