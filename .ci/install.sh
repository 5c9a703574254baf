# Sourced by the scripts beside it, from the top of the repository.

# It also holds the locks by which steps that run at once take turns to install.
tools=$PWD/target/tools
mkdir -p "$tools"
# The commit that the promises of docs/compatibility.md are measured against.
release=29e502a
# A cold build is quicker without these two.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_DEV_DEBUG:-false}

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    # A service that a package starts must not inherit the lock.
    flock --close "$tools/.apt" "${as_root[@]}" apt-get update -qq
    flock --close "$tools/.apt" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_install PACKAGE[=VERSION] [OPTION...]: installs it once, into $tools/PACKAGE[=VERSION].
conda_install() (
    local prefix=$tools/$1
    exec 9>"$tools/.conda"
    flock 9
    [[ -e $prefix/.complete ]] && return
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
    touch "$prefix/.complete"
)

# use_rust VERSION: makes it this shell's Rust, with a target folder of its own.
use_rust() {
    conda_install "rust=$1" "rust-std-x86_64-unknown-linux-gnu=$1" --no-deps
    export PATH=$tools/rust=$1/bin:$PATH CARGO_TARGET_DIR=$PWD/target/rust-$1
    rustc --version | grep -F "rustc $1 "
}

# unpack_release FOLDER
unpack_release() {
    git cat-file -e "$release" || { echo "this clone lacks $release: git fetch --unshallow" >&2; return 1; }
    rm -rf "$1"
    mkdir -p "$1"
    git archive "$release" | tar -x -C "$1"
}

# Makes target/debug/foothold. With these targets, it is the build that the tests have made.
build_foothold() {
    cargo build --quiet --locked --workspace --bins --examples
}

# These two take the target from `triple`, and the second adds to the array `options`, for cargo.

has_std() {
    [[ -d $(rustc --print target-libdir --target "$triple") ]]
}

# build_std [CRATE]: without `rustup target add`, the standard library is built from the source of this very compiler.
build_std() {
    local source=rust-src=$(rustc --version | cut -d ' ' -f 2)
    conda_install "$source" --no-deps
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$tools/$source/lib/rustlib/src/rust/library
    options+=("-Zbuild-std=std,panic_abort${1:+,$1}")
}
