# shellcheck shell=bash
# Installing and building, for ./run and the scripts here. The caller sets $root.
# shellcheck disable=SC2034,SC2154

library_packages=(g++ cmake ninja-build pkg-config dpkg-dev libsdl2-dev libsdl2-mixer-dev libhwy-dev libstb-dev
    libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev libxxhash-dev zlib1g-dev libraqm-dev libfreetype-dev
    libfribidi-dev libharfbuzz-dev libunibreak-dev libgles-dev libzip-dev libcpp-httplib-dev libgif-dev libpugixml-dev
    libb64-dev libzstd-dev libutf8proc-dev libimgui-dev libsndfile1-dev libogg-dev libpng-dev)
build_packages=("${library_packages[@]}" ccache libgtest-dev libgmock-dev librapidcheck-dev python3)
test_packages=(xvfb xdotool fonts-dejavu-core libgl1-mesa-dri python3-jsonschema)
web_packages=(emscripten)
browser_packages=(nodejs chromium)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck flake8 mypy python3-pil python3-numpy)

# need PACKAGE...: installs those that are missing, and names them first.
need() {
    if ! command -v apt-get >/dev/null; then
        if [[ ! -f $root/build/build.ninja ]]; then
            echo "There is no apt here. Install your system's equivalents of: $*" >&2
        fi
        return
    fi
    local package installed missing=() sudo=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep --quiet --line-regexp --fixed-strings "installed $package" <<<"$installed" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing: ${missing[*]}" >&2
    [[ $EUID == 0 ]] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# need_playwright: in build/playwright. It brings no browser of its own.
need_playwright() {
    command -v npm >/dev/null || need npm
    local release=1.56.1 # One that runs on Debian's Node 18.
    local folder=$root/build/playwright
    if ! grep --quiet --no-messages "\"version\": \"$release\"" "$folder/node_modules/playwright-core/package.json"; then
        npm install --prefix "$folder" --no-package-lock --no-audit --no-fund "playwright-core@$release"
    fi
}

# build TARGET...: in build/. It writes nothing to the standard output, which belongs to the command that follows.
build() {
    need "${build_packages[@]}"
    if [[ ! -f $root/build/build.ninja ]]; then
        cmake -S "$root" --preset default --log-level=WARNING >&2
    fi
    ninja -C "$root/build" "$@" | sed --unbuffered '/^ninja: \(no work\|Entering\)/d; /Re-checking globbed/d' >&2
}
