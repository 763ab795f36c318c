workspace(name = "wavediff")

load("//:deps.bzl", "wavediff_dependencies")

wavediff_dependencies()
