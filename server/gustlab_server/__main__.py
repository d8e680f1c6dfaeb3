from gustlab_server.cli import main

main()
