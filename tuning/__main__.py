from tuning.commands import main

main(prog_name="python -m tuning")
