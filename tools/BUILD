exports_files(["check_each"])
