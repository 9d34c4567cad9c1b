from msggen.cli import main

main(prog_name="msggen")
