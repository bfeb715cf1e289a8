# shellcheck shell=bash
# Installs what each of ./dev's commands needs, where it is missing, and says so. Sourced from the project's root.
# System packages come from apt or Homebrew; all else stays in .cache/.

cache=$PWD/.cache
venv=$cache/venv
llvm_version=19
packages_listed=false

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }
on_mac() { [[ $(uname) == Darwin ]]; }

as_root() {
    if ((EUID == 0)); then "$@"; elif have sudo; then sudo "$@"; else die "run this as root, then try again: $*"; fi
}

update_package_lists() {
    # One broken third-party source fails the update, and leaves the distribution's own lists usable.
    $packages_listed || as_root apt-get -qq update >&2 || say "apt could not update every package list; going on"
    packages_listed=true
}

is_installed() {
    if on_mac; then
        brew list --versions "$1" >/dev/null 2>&1
    else
        [[ $(dpkg-query -W -f='${db:Status-Abbrev}' "$1" 2>/dev/null) == ii* ]]
    fi
}

# Each argument is command:debian-package:homebrew-formula. Any part may be empty; a command on the PATH is enough.
require() {
    local entry command deb formula package missing=()
    for entry in "$@"; do
        IFS=: read -r command deb formula <<<"$entry"
        if on_mac; then package=$formula; else package=$deb; fi
        [[ -z $package ]] || have "$command" || is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if on_mac; then
        have brew || die "install Homebrew (https://brew.sh), which is to provide: ${missing[*]}"
        say "installing with Homebrew: ${missing[*]}"
        brew install "${missing[@]}" >&2
    elif have apt-get; then
        say "installing with apt: ${missing[*]}"
        update_package_lists
        as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
    else
        say "no apt here; assuming that this system has its own form of: ${missing[*]}"
    fi
}

require_python() { require python3:python3:python; }

# Arguments are pip requirements, which go into a private environment.
require_pip() {
    local requirement
    require_python
    if [[ ! -x $venv/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || require :python3-venv:
        python3 -m venv "$venv"
    fi
    for requirement in "$@"; do
        grep -qsxF "$requirement" "$venv/installed" && continue
        say "installing into .cache/venv: $requirement"
        "$venv/bin/pip" install --quiet --disable-pip-version-check "$requirement"
        echo "$requirement" >>"$venv/installed"
    done
}

# Sets `llvm_tool` to the path of clang++, clang-tidy or the like: LLVM 19's, unless the distribution lacks it. A second
# argument names the package, if that differs.
require_llvm() {
    local tool=$1 package=${2:-${1%++}}
    if on_mac; then
        require "::llvm@$llvm_version"
        llvm_tool=$(brew --prefix "llvm@$llvm_version")/bin/$tool
        return
    fi
    if ! have "$tool-$llvm_version"; then
        ! have apt-get || update_package_lists
        if apt-cache show "$package-$llvm_version" >/dev/null 2>&1; then
            require ":$package-$llvm_version:"
        else
            require "$tool:$package:"
        fi
    fi
    llvm_tool=$(command -v "$tool-$llvm_version" || command -v "$tool") || die "$tool is not installed"
}

require_clang() {
    require_llvm clang++
    export PQC_CLANG=$llvm_tool
}

require_sanitizers() {
    require_clang
    require ":libclang-rt-$("$PQC_CLANG" -dumpversion | cut -d. -f1)-dev:"
}

require_cmake() { require cmake:cmake:cmake ninja:ninja-build:ninja; }
require_compiler() { require "${CXX:-g++}:g++:" cmake:cmake:cmake ninja:ninja-build:ninja; }

require_test_libraries() {
    require :libgtest-dev:googletest :catch2:catch2 :libbenchmark-dev:google-benchmark :libxsimd-dev:xsimd
    require :libcli11-dev:cli11 :libssl-dev:openssl@3 :libsodium-dev:libsodium
    # From version 3 on, Debian and Ubuntu keep Catch2's library in a package of its own.
    if apt-cache show libcatch2-dev >/dev/null 2>&1; then require :libcatch2-dev:; fi
    require_python
}

# Unpacks the distribution's arm64 test libraries into .cache/aarch64, through a private copy of apt's state: the
# system gains no foreign architecture.
require_aarch64_libraries() {
    local root=$cache/aarch64 state=$cache/aarch64-apt package
    [[ ! -e $root/complete || ! -d $root/usr/libexec/valgrind ]] || return 0
    say "unpacking the arm64 GoogleTest, Google Benchmark, xsimd and valgrind into .cache/aarch64"
    mkdir -p "$root" "$state/lists/partial" "$state/sources"
    : >"$state/status"
    local options=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
    if grep -qx ID=ubuntu /etc/os-release; then # which keeps arm64 on another server
        echo "deb [signed-by=/usr/share/keyrings/ubuntu-archive-keyring.gpg] http://ports.ubuntu.com/ubuntu-ports" \
            "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) main universe" >"$state/sources/ports.list"
        options+=(-o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources")
    fi
    apt-get -qq "${options[@]}" update || say "apt could not update every package list; going on"
    local packages=(libgtest-dev libgmock-dev libbenchmark-dev libxsimd-dev valgrind)
    packages+=("$(apt-cache "${options[@]}" depends libbenchmark-dev | grep -o 'libbenchmark[0-9][^ ]*' | uniq)")
    # Catch2 3 is a compiled library; version 2 is a header that the host's package provides.
    if apt-cache "${options[@]}" show libcatch2-dev >/dev/null 2>&1; then packages+=(libcatch2-dev); fi
    (cd "$state" && apt-get -qq "${options[@]}" download "${packages[@]}")
    for package in "$state"/*.deb; do dpkg-deb -x "$package" "$root"; done
    rm -r "$state"
    : >"$root/complete"
}

# Unpacks other people's headers into .cache/headers, without the libraries that their packages depend on.
require_foreign_headers() {
    local root=$cache/headers package packages=(qtbase5-dev libx11-dev x11proto-dev arduino-core-avr avr-libc)
    [[ ! -e $root/complete ]] || return 0
    say "unpacking into .cache/headers: ${packages[*]}"
    update_package_lists
    mkdir -p "$root"
    (cd "$root" && apt-get -qq -o "APT::Sandbox::User=$(id -un)" download "${packages[@]}")
    for package in "$root"/*.deb; do dpkg-deb -x "$package" "$root" && rm "$package"; done
    : >"$root/complete"
}

require_native() {
    require_compiler
    require_test_libraries
    require pkg-config:pkgconf:pkgconf git:git:git
    if [[ $(uname -m) == x86_64 ]]; then require qemu-x86_64:qemu-user:; fi # for the runs on older processors
}

require_nanobind() {
    require_pip nanobind==3.1.0
    "$venv/bin/python" -c 'import os, sysconfig; exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' ||
        require :python3-dev:
}

# Sets `nginx`. Debian's package would start a server on port 80, so it is only unpacked.
require_nginx() {
    local root=$cache/nginx
    require curl:curl:curl openssl:openssl:openssl@3 nginx::nginx
    nginx=$(PATH=$PATH:/usr/sbin:$root/usr/sbin command -v nginx) && return
    have apt-get || die "install nginx, and try again"
    say "unpacking nginx into .cache/nginx"
    update_package_lists
    require :libpcre2-8-0: :zlib1g:
    mkdir -p "$root"
    (cd "$root" && apt-get -qq -o "APT::Sandbox::User=$(id -un)" download nginx && dpkg-deb -x nginx_*.deb . && rm nginx_*.deb)
    nginx=$root/usr/sbin/nginx
}

# Sets `newer_openssl` to the prefix of an OpenSSL 3.5 beside an older one of the system's, if micromamba can fetch one.
require_newer_openssl() {
    newer_openssl=
    [[ $(openssl version) == "OpenSSL 3."[0-4].* ]] || return 0
    if [[ ! -x $cache/openssl/bin/openssl ]]; then
        have micromamba || { say "micromamba is not installed, so the tests under OpenSSL 3.5 are skipped" && return; }
        say "installing OpenSSL 3.5 into .cache/openssl"
        micromamba create --yes --quiet --prefix "$cache/openssl" --channel conda-forge openssl=3.5 >&2
    fi
    newer_openssl=$cache/openssl
}

# The meter is a plugin for QEMU, built with the host's compiler.
require_meter() {
    ! on_mac || die "the meter needs Linux"
    require g++:g++: aarch64-linux-gnu-g++:g++-aarch64-linux-gnu: qemu-aarch64:qemu-user:
    require_preset cortex-m4
    require_llvm clang++
}

require_secret_checks() {
    [[ $(uname -sm) == "Linux x86_64" ]] || die "the constant-time checks need Linux on x86-64"
    require_meter
    require_sanitizers
    require :valgrind: :libxsimd-dev:
    require_aarch64_libraries
}

require_platform_checks() {
    [[ $(uname -sm) == "Linux x86_64" ]] || die "the checks of other platforms need Linux on x86-64"
    require_meter
    require :libsodium-dev:
    require_preset windows
}

# Version 22 skips system headers, and so takes a third of the time of earlier ones.
require_tidy() { llvm_version=22 require_llvm clang-tidy; }
require_python_linters() { require_pip ruff==0.17.8 mypy==2.5.0 matplotlib; }

require_everything() {
    local preset
    for preset in fuzz aarch64 apple-m2 cortex-m4 s390x armhf windows; do require_preset $preset; done
    require_secret_checks
    require_platform_checks
    require_foreign_headers
    require_llvm clang-format
    require_tidy
    require_python_linters
    require_nanobind
    require_nginx
    require_newer_openssl
}

require_preset() {
    case $1 in
    release | quick | debug | sanitize | macos) require_native ;;
    clang | fuzz)
        require_native
        require_clang
        [[ $1 == clang ]] || require_sanitizers
        ;;
    s390x | armhf)
        ! on_mac || die "the $1 preset needs Linux"
        require_cmake
        require_clang
        require_llvm ld.lld lld
        require ":libstdc++-$(g++ -dumpversion)-dev-$1-cross:" qemu-s390x:qemu-user:
        ;;
    windows)
        ! on_mac || die "the windows preset needs Linux"
        require_cmake
        require_clang
        require x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix:
        ;;
    aarch64)
        ! on_mac || die "the aarch64 preset cross-compiles for Linux; on a Mac use the macos preset"
        require_cmake
        require aarch64-linux-gnu-g++:g++-aarch64-linux-gnu: qemu-aarch64:qemu-user:
        require_test_libraries
        require_aarch64_libraries
        ;;
    package) require_compiler ;;
    apple-m2)
        require_cmake
        require_pip ziglang==0.17.1
        ;;
    cortex-m*)
        require_cmake
        require arm-none-eabi-g++:gcc-arm-none-eabi:gcc-arm-embedded :libstdc++-arm-none-eabi-newlib: \
            :libnewlib-arm-none-eabi: qemu-system-arm:qemu-system-arm:qemu
        require_python
        ;;
    esac
}
