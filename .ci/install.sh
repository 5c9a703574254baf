# Sourced by the scripts beside it, from the top of the repository.

tools=$PWD/target/tools

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install PACKAGE[=VERSION] [OPTION...]: installs it once, into $tools/PACKAGE[=VERSION].
conda_install() {
    local prefix=$tools/$1
    [[ -e $prefix/.complete ]] && return
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
    touch "$prefix/.complete"
}

# These two take the target from `triple`, and the second adds to the array `options`, for cargo.

has_std() {
    [[ -d $(rustc --print target-libdir --target "$triple") ]]
}

# Without `rustup target add`, the standard library is built from the source of this very compiler.
build_std() {
    local source=rust-src=$(rustc --version | cut -d ' ' -f 2)
    conda_install "$source" --no-deps
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$tools/$source/lib/rustlib/src/rust/library
    options+=(-Zbuild-std=std,panic_abort)
}
