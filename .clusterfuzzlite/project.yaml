language: c++
# The targets must run on the system that the Dockerfile builds them on. The default is older.
base_os_version: ubuntu-24-04
