# From the root of the repository, with BuildKit:
# docker build --file deploy/Dockerfile --tag REGISTRY/muster:0.2.0 .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
# Each platform has caches of its own: they are built side by side, and the shim's path names none.
ARG TARGETPLATFORM

# The agent runs inside users' images, so it can rely on no library there. Naming the target keeps
# crt-static away from build scripts and procedural macros, which can't be static.
RUN --mount=type=cache,id=muster-registry-$TARGETPLATFORM,sharing=locked,target=/usr/local/cargo/registry \
    --mount=type=cache,id=muster-target-$TARGETPLATFORM,sharing=locked,target=/src/target \
    target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" \
        cargo build --locked --release --target "$target" --package muster-agent \
    && RUSTFLAGS="-C target-feature=+crt-static" \
        cargo build --locked --release --target "$target" --package muster-operator \
    && (cd crates/shim && cargo build --locked --release --target-dir /src/target/shim) \
    && install -D --target-directory /image \
        "target/$target/release/muster-operator" \
        "target/$target/release/muster-agent" \
        target/shim/release/libmuster_shim.so

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
ENTRYPOINT ["/muster-operator"]
