"""What a WORKSPACE needs in order to use wavediff."""

load("//third_party:stand_ins.bzl", "stand_ins")
load("//third_party:system.bzl", "system_libraries")

def wavediff_dependencies():
    """Defines the repositories that wavediff needs and the workspace lacks. It downloads nothing."""
    system_libraries(name = "wavediff_system")
    stand_ins()
