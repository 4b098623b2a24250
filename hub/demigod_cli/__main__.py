from demigod_cli.main import main

main(prog_name="demigod")
