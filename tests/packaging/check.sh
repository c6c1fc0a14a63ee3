#!/usr/bin/env bash
# Uses what a build delivers as a user would: outside the checkout, and with the build folder out of reach.
# Usage: check.sh BUILD-FOLDER    (after its `package` target has been built)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath "$1")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
work=$(mktemp -d)
trap '[[ ! -d $build.hidden ]] || mv -T "$build.hidden" "$build"; rm -rf "$work"' EXIT
cd "$work"

# Usage: example NAME
# The block of the manual that follows <!-- NAME -->.
example() {
  sed -n "/^<!-- $1 -->$/,/^\`\`\`$/p" "$root"/docs/*.md | sed '1,2d;$d' | grep ''
}

# Usage: build_example SOURCE-FOLDER CMAKE-OPTION...
build_example() {
  CCACHE_BASEDIR=$work cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}"
  CCACHE_BASEDIR=$work cmake --build "$1/build"
}

check_installed_library() {
  for name in main asio; do
    mkdir $name
    example installed.cmake >$name/CMakeLists.txt
    example $name.cpp >$name/main.cpp
    build_example $name -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
    timeout 60 $name/build/hello | diff <(example $name.txt) -
  done
}

check_fetched_library() {
  mkdir fetched
  example fetched.cmake | sed "s|URL GIT_TAG main|\"file://$root\" GIT_TAG $(git -C "$root" rev-parse HEAD)|" \
    >fetched/CMakeLists.txt
  example main.cpp >fetched/main.cpp
  # The library must not ask for what only the program needs.
  build_example fetched -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,OpenSSL,PkgConfig}=ON
  timeout 60 fetched/build/hello | diff <(example main.txt) -
  grep -x 'CMAKE_BUILD_TYPE:STRING=' fetched/build/CMakeCache.txt
}

check_ctest_function() {
  mkdir -p suite/tests/deep
  example tests.cmake >suite/CMakeLists.txt
  cmake -S suite -B suite/build -G Ninja -DCMAKE_PREFIX_PATH="$work/moved"
  ctest --test-dir suite/build --output-on-failure >report && return 1
  grep 'no cases in' report

  # New cases count without configuring again.
  example counter.html >suite/tests/counter.html
  echo "console.log('a')" >'suite/tests/deep/a [1];.js'
  echo b >'suite/tests/deep/a [1];.expected'
  ctest --test-dir suite/build >report && return 1
  grep 'tests/counter.html .* Passed' report
  grep '1 tests failed out of 2' report
  echo a >'suite/tests/deep/a [1];.expected'
  ctest --test-dir suite/build --output-on-failure
}

check_unpacked_package() {
  local host program='unpacked here/usr/bin/taskwheel' demo='unpacked here/usr/share/taskwheel/demos/real-click'
  dpkg-deb --extract package.deb 'unpacked here'
  [[ $("$program" --version) == "taskwheel $version" ]]
  timeout 60 "$program" run "$demo.html" --steps "$demo.steps" --screenshot demo.png | diff "$demo.expected" -
  file demo.png | grep 'PNG image data, 800 x 600'

  # The HTTP module has to be found too.
  coproc timeout 60 node -e "
    const server = require('http').createServer((_, reply) => reply.end('served', () => server.close()));
    server.listen(0, '127.0.0.1', () => console.log('127.0.0.1:' + server.address().port));"
  read -r host <&"${COPROC[0]}"
  echo "fetch('http://$host/').then((reply) => reply.text()).then(console.log)" |
    timeout 60 "$program" run - --allow-net "$host" | grep -x served
}

check_package_dependencies() {
  local package
  for package in fonts-dejavu-core libicu liblitehtml libmimalloc libsdl2-ttf libssl; do
    dpkg-deb --field package.deb Depends | grep "$package"
  done
}

check_manual() {
  local word command page=moved/share/man/man1/taskwheel.1.gz
  for command in $(moved/bin/taskwheel --help | sed -n '/^Subcommands:/,$s/^  \([a-z]*\) .*/\1/p'); do
    for word in "taskwheel $command" $(moved/bin/taskwheel "$command" --help | grep -o -e '--[a-z][a-z-]*'); do
      zcat $page | tr -d '\134' | grep -F -e "$word" || { echo "the man page lacks $word" && return 1; }
    done
  done
  [[ -n ${word-} ]]
  grep Duktape moved/share/doc/taskwheel/copyright
}

cp "$build/taskwheel_${version}_$(dpkg --print-architecture).deb" package.deb
cmake --install "$build" --prefix "$work/installed" >/dev/null
mv installed moved
mv -T "$build" "$build.hidden"

passed=0
failed=0
for check in unpacked_package package_dependencies manual ctest_function installed_library fetched_library; do
  echo "checking the ${check//_/ }"
  # Not as a condition, inside which a failing command would not end the check.
  set +e
  (set -e && "check_$check") >log 2>&1
  status=$?
  set -e
  if ((status == 0)); then
    ((++passed))
  else
    ((++failed))
    tail -n 40 log
  fi
done
echo "$passed passed, $failed failed"
((failed == 0))
