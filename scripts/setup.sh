# shellcheck shell=bash
# Installing and building, for ./run and the scripts here. The caller sets $root.
# shellcheck disable=SC2034,SC2154

library_packages=(g++ cmake ninja-build pkg-config dpkg-dev libsdl2-dev libhwy-dev libstb-dev
    libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev libxxhash-dev zlib1g-dev libraqm-dev libfreetype-dev
    libfribidi-dev libharfbuzz-dev libunibreak-dev libzip-dev libcpp-httplib-dev libgif-dev libpugixml-dev
    libb64-dev libzstd-dev libutf8proc-dev libimgui-dev libpng-dev libjpeg-dev libwebp-dev)
build_packages=("${library_packages[@]}" ccache libgtest-dev libgmock-dev librapidcheck-dev python3)
test_packages=(xvfb xdotool fonts-dejavu-core libgl1-mesa-dri python3-jsonschema parallel gettext)
web_packages=(emscripten terser)
editor_packages=("${web_packages[@]}" nodejs libfast-float-dev python3-pil)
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

# need_npm FOLDER PACKAGE@VERSION...: installs those that are missing in build/FOLDER. Each version that is named must
# run on Debian's Node 18.
need_npm() {
    command -v npm >/dev/null || need npm
    local package folder=$root/build/$1
    for package in "${@:2}"; do
        if ! grep --quiet --no-messages "\"version\": \"${package##*@}\"" "$folder/node_modules/${package%@*}/package.json"; then
            npm install --prefix "$folder" --save-exact --no-package-lock --no-audit --no-fund "${@:2}"
            return
        fi
    done
}

# Neither of these brings a browser of its own.
need_playwright() { need_npm playwright playwright-core@1.56.1; }
need_puppeteer() { need_npm puppeteer puppeteer-core@24.23.0; }
need_js_linters() {
    need_npm js-linters eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3 typescript-eslint@8.46.4 @types/node@18.19.130
}
need_editor_packages() {
    need_npm editor-packages esbuild@0.25.12 marked@15.0.12 @codemirror/{state@6.7.6,view@6.44.5,commands@6.11.2,language@6.13.1} \
        @codemirror/{autocomplete@6.20.4,lint@6.9.8,search@6.7.3} @lezer/highlight@1.2.5
}
need_browser_peers() { need_npm browser-peers phaser@4.3.0 pixi.js@8.23.0; }

# build TARGET...: in build/. It writes nothing to the standard output, which belongs to the command that follows.
build() {
    need "${build_packages[@]}"
    if [[ ! -f $root/build/build.ninja ]]; then
        cmake -S "$root" --preset default --log-level=WARNING >&2
    fi
    ninja -C "$root/build" "$@" | sed --unbuffered '/^ninja: \(no work\|Entering\)/d; /Re-checking globbed/d' >&2
}

# build_editor RUNTIME...: builds `bestiary` and the editor's site. The runtimes' targets come first, as the site
# copies what they build.
build_editor() {
    need "${editor_packages[@]}"
    need_editor_packages >&2
    build bestiary "$@"
    build bestiary-editor
}
