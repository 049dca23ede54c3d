# Sourced by the other scripts: the system packages that each needs, and a way to get them.
# shellcheck shell=bash disable=SC2034

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
RUN_PACKAGES=(
    libvulkan1 mesa-vulkan-drivers libegl1 libgles2 libgl1-mesa-dri
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0
    libwayland-client0 libwayland-cursor0 libwayland-egl1
)
TEST_PACKAGES=(
    xvfb xauth xdotool openbox x11-xkb-utils weston procps chromium
    fonts-cantarell fonts-noto-color-emoji fonts-wqy-microhei
)

# Installs whichever of the given Debian packages are missing. Elsewhere, it only lists them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ $(uname) == Linux ]]; then
            echo "This is not Debian. If what follows fails, install your system's versions of: $*" >&2
        fi
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    # One unreachable source should not stop packages that the others have.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs the standard library for the given target, if it is missing.
need_rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" >&2
}

# Debian's own Node.js is too old to run TypeScript, so this only checks.
need_node() {
    local version
    version=$(node --version 2>/dev/null) || version=v0.0
    version=${version#v}
    if ((${version%%.*} < 26)); then
        echo "Install Node.js 26 or later, from https://nodejs.org/" >&2
        return 1
    fi
}

# Installs the packages of package-lock.json, if it has changed. Call it in the repository's root.
need_npm_packages() {
    need_node
    [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
        npm ci --ignore-scripts --no-audit --no-fund >&2
}
