# Everyday commands, over the presets of CMakePresets.json. On Debian each installs the packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES := g++ cmake ninja-build ccache python3 nlohmann-json3-dev libcli11-dev libdraco-dev libmeshoptimizer-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libgtest-dev libgmock-dev libqhull-dev
SANITIZER_PACKAGES := clang-22 libclang-rt-22-dev llvm-22
PORTABLE_PACKAGES := clang-22 googletest g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64
WEB_PACKAGES := $(BUILD_PACKAGES)
FIREFOX_PACKAGES := firefox-esr libegl1 libgl1 libgles2 libgl1-mesa-dri
TOOLCHAIN_PACKAGES := clang-22 llvm-22 g++-aarch64-linux-gnu g++-mingw-w64-x86-64-posix
HEADER_PACKAGES := g++ g++-mingw-w64-x86-64-posix libx11-dev
BINDINGS_PACKAGES := python3 g++ clang-22 clang-format-22 python3-clang-22
LINT_PACKAGES := $(BINDINGS_PACKAGES) clang-tidy-22 g++-aarch64-linux-gnu libbullet-dev libx11-dev python3-dev

# A Python that has libclang's bindings.
CLANG_PYTHON ?= /usr/bin/python3

# `make lint SOURCES="a.cpp b.cpp"` checks only those.
SOURCES = $(shell find bench bindings cli examples include scenes src tests viewer -name '*.[ch]pp' -o -name '*.[ch]')

define build_probe
cmake --preset $(1) --log-level=WARNING
cmake --build --preset $(1) --parallel $(JOBS) --target portable_probe
endef

define build_for_web
@tools/install-packages $(WEB_PACKAGES)
tools/with-emscripten emcmake cmake --preset wasm --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF
tools/with-emscripten cmake --build --preset wasm --parallel $(JOBS) --target $(1)
endef

# Takes a preset, and perhaps a command that supplies its toolchain and one that wraps its configuration.
define test_preset
$(2) $(3) cmake --preset $(1) --log-level=WARNING
$(2) cmake --build --preset $(1) --parallel $(JOBS)
ctest --preset $(1) --parallel $(JOBS)
endef

.PHONY: packages build demo bench-queries bench-growth bench-netcode test test-sanitizers test-portable renew-hashes test-machine-code lint format
.PHONY: bindings test-bindings package-js playground view pictures bench-js test-js lint-js test-install test-headers test-toolchains soak fuzz
.PHONY: package-dotnet test-dotnet test-dotnet-mono lint-dotnet
.PHONY: package-python test-python lint-python bench-python
.NOTPARALLEL:

packages:
	@tools/install-packages $(sort $(TEST_PACKAGES) $(SANITIZER_PACKAGES) $(PORTABLE_PACKAGES) $(TOOLCHAIN_PACKAGES) $(HEADER_PACKAGES) $(LINT_PACKAGES) $(WEB_PACKAGES) $(FIREFOX_PACKAGES) chromium pkg-config)

build:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS)

demo: build
	build/bin/cairn run demo --out build/demo.glb
	@echo "The baked animation is in build/demo.glb. Any glTF viewer plays it."

BENCH_bench-queries := query_bench
BENCH_bench-growth := growth_bench
BENCH_bench-netcode := netcode_bench
bench-queries bench-growth bench-netcode:
	@tools/install-packages $(BUILD_PACKAGES) libbullet-dev
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF -DCAIRN_BUILD_BENCH=ON
	cmake --build --preset release --parallel $(JOBS) --target $(BENCH_$@)
	build/bin/$(BENCH_$@)

test:
	@tools/install-packages $(TEST_PACKAGES)
	$(call test_preset,release,,tools/with-entt)

test-sanitizers:
	@tools/install-packages $(TEST_PACKAGES) $(SANITIZER_PACKAGES)
	$(call test_preset,asan,,tools/with-entt)
	$(call test_preset,tsan)

test-portable: export WINEPREFIX := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/cairn/wine
test-portable: export WINEDEBUG := -all
test-portable: export WINEDLLOVERRIDES := mscoree,mshtml=
test-portable:
	@tools/install-packages $(TEST_PACKAGES) $(PORTABLE_PACKAGES)
	@mkdir -p "$$WINEPREFIX"
	$(call build_probe,release)
	$(call build_probe,checked)
	$(call test_preset,aarch64)
	tools/check-machine-code build/aarch64/src/libcairn.a aarch64-linux-gnu-
	$(call test_preset,windows)
	$(call test_preset,wasm,tools/with-emscripten,emcmake)
	tools/compare-platforms

test-install: build
	@tools/install-packages pkg-config git
	tests/install/run

test-headers:
	@tools/install-packages $(HEADER_PACKAGES)
	tools/with-entt tests/headers/run

test-toolchains:
	@tools/install-packages $(BUILD_PACKAGES) $(TOOLCHAIN_PACKAGES)
	tests/toolchains/run $(JOBS)

soak:
	@tools/install-packages $(TEST_PACKAGES)
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --parallel $(JOBS) --target endurance_tests
	CAIRN_SOAK=1 build/tests/endurance_tests

FUZZ_SECONDS ?= 600
fuzz:
	@tools/install-packages $(TEST_PACKAGES) $(SANITIZER_PACKAGES)
	cmake --preset fuzz --log-level=WARNING
	cmake --build build/fuzz --parallel $(JOBS) --target fuzzer
	ls tests/fuzz/inputs | xargs -P $(JOBS) -I {} tools/fuzz {} $(FUZZ_SECONDS)

renew-hashes:
	@tools/install-packages $(TEST_PACKAGES)
	$(call build_probe,release)
	@tools/renew-hashes

test-machine-code: build
	tools/check-machine-code build/src/libcairn.a

lint:
	@tools/install-packages $(TEST_PACKAGES) $(LINT_PACKAGES)
	@clang-format-22 --dry-run --Werror $(SOURCES)
	tools/with-python-linters ruff check --quiet
	tools/with-python-linters ruff format --check --quiet
	tools/with-python-linters mypy
	$(CLANG_PYTHON) -B bindings/generate --check
	tools/check-includes
	tools/check-links
	tools/with-entt cmake --preset lint --log-level=WARNING
	cmake --build build/lint --target cairn_glue
	@tools/with-emscripten tools/tidy --jobs $(JOBS) build/lint $(filter %.c %.cpp,$(SOURCES)) \
	  $(if $(filter %/extras.hpp,$(SOURCES)),build/lint/bindings/c/generated/2d.cpp)

format: node_modules
	@tools/install-packages clang-format-22
	@clang-format-22 -i $(SOURCES)
	@tools/with-python-linters ruff format --quiet
	@npx prettier --write --log-level warn .

bindings:
	@tools/install-packages $(BINDINGS_PACKAGES)
	$(CLANG_PYTHON) -B bindings/generate --renew

test-bindings:
	@tools/install-packages $(BINDINGS_PACKAGES)
	$(CLANG_PYTHON) -B -m unittest discover --start-directory tests/bindings

package-python:
	@tools/install-packages $(BUILD_PACKAGES)
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) tools/with-python tools/package-python

test-python: package-python
	@tools/install-packages git
	cmake --build build-python --target python_peer
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) PYTHONPATH=build/python tools/with-python sh -c '"$$PYTHON" -B -m pytest -q tests/python'

lint-python: package-python
	tools/with-python sh -c '"$$PYTHON" -m mypy build/python/cairn examples/python bench/python'

bench-python: package-python
	cmake --build build-python --target python_batch_bench
	PYTHONPATH=build/python tools/with-python --pybullet sh -c '"$$PYTHON" -B bench/python/main.py'

node_modules: package-lock.json
	@command -v npm >/dev/null || tools/install-packages nodejs npm
	npm ci --no-audit --no-fund
	@touch $@

package-js: node_modules
	$(call build_for_web,module_3d module_3d-full module_2d module_2d-full gltf_importer)
	tools/package-js

playground: package-js
	$(call build_for_web,viewer_scenes)
	npx vite build viewer --logLevel warn

view: playground
	npx vite preview viewer

bench-js: package-js
	npx tsc --project bench/js
	node build/bench/main.js

test-js: build playground
	@test -n "$$CHROMIUM" || tools/install-packages chromium
	node --test --test-reporter=spec --test-concurrency=1 tests/js/*.test.js tests/browser/*.test.js
	@test -n "$$FIREFOX" || tools/install-packages $(FIREFOX_PACKAGES)
	CAIRN_BROWSER=firefox node --test --test-reporter=spec tests/browser/playground.test.js

pictures: playground
	@test -n "$$CHROMIUM" || tools/install-packages chromium
	node tests/browser/pictures.js

lint-js: package-js
	npx prettier --check --log-level warn .
	npx tsc --project viewer
	npx tsc --project bench/js --noEmit
	npx eslint --max-warnings 0

package-dotnet:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS) --target cairn_c
	tools/with-dotnet tools/package-dotnet

test-dotnet test-dotnet-mono: package-dotnet
	@tools/install-packages $(TEST_PACKAGES)
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --parallel $(JOBS) --target dotnet_peer
	tools/with-dotnet $(if $(findstring mono,$@),tests/dotnet/run-on-mono,tests/dotnet/run)

lint-dotnet: package-dotnet
	tools/with-dotnet dotnet format whitespace --folder --verify-no-changes --include bindings/dotnet/ examples/dotnet/ tests/dotnet/
