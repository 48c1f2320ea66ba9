from mpcompile.cli.main import main

raise SystemExit(main())
