from demigod_prop.main import main

raise SystemExit(main())
