from asjp_portal.cli import main

main()
