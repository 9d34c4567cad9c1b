from tutor_demo.cli import main

main(prog_name="msggen-tutor")
