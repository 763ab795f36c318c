# wavediff is written against Debian 12's glslang and SPIRV-Tools, so those come from there.
FROM debian:12 AS debian
RUN apt-get update && apt-get download glslang-dev spirv-headers spirv-tools && \
    for package in *.deb; do dpkg-deb --extract "$package" /libraries; done

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY --from=debian /libraries/usr/include /usr/include
COPY --from=debian /libraries/usr/lib /usr/lib
RUN apt-get update && apt-get install --yes libelf-dev libfmt-dev libstb-dev libstdc++-13-dev zip
ENV USE_BAZEL_VERSION=4.2.3
COPY . $SRC/wavediff
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/wavediff
