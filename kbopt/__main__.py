from kbopt.cli.app import main

main()
