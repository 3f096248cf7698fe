from mushbot.cli.main import main

main(prog_name="mushbot")
