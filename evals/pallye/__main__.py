from pallye.cli import main

main()
