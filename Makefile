# Everyday commands, over the presets of CMakePresets.json. On Debian each installs the packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES := g++ cmake ninja-build ccache nlohmann-json3-dev libcli11-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libgtest-dev libgmock-dev libqhull-dev
SANITIZER_PACKAGES := clang-22 libclang-rt-22-dev llvm-22
PORTABLE_PACKAGES := clang-22 googletest g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64
LINT_PACKAGES := clang-22 clang-format-22 clang-tidy-22 python3 g++-aarch64-linux-gnu libbullet-dev

# `make lint SOURCES="a.cpp b.cpp"` checks only those.
SOURCES = $(shell find . \( -path ./build -o -name '.?*' \) -prune -o \( -name '*.cpp' -o -name '*.hpp' \) -print)

define build_probe
cmake --preset $(1) --log-level=WARNING
cmake --build --preset $(1) --parallel $(JOBS) --target portable_probe
endef

# Takes a preset, and perhaps a command that supplies its toolchain and one that wraps its configuration.
define test_preset
$(2) $(3) cmake --preset $(1) --log-level=WARNING
$(2) cmake --build --preset $(1) --parallel $(JOBS)
ctest --preset $(1) --parallel $(JOBS)
endef

.PHONY: packages build demo bench-queries test test-sanitizers test-portable renew-hashes test-machine-code lint format
.NOTPARALLEL:

packages:
	@tools/install-packages $(sort $(TEST_PACKAGES) $(SANITIZER_PACKAGES) $(PORTABLE_PACKAGES) $(LINT_PACKAGES))

build:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS)

demo: build
	build/bin/cairn run demo --out build/demo.glb
	@echo "The baked animation is in build/demo.glb. Any glTF viewer plays it."

bench-queries:
	@tools/install-packages $(BUILD_PACKAGES) libbullet-dev
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF -DCAIRN_BUILD_BENCH=ON
	cmake --build --preset release --parallel $(JOBS) --target query_bench
	build/bin/query_bench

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

renew-hashes:
	@tools/install-packages $(TEST_PACKAGES)
	$(call build_probe,release)
	@tools/renew-hashes

test-machine-code: build
	tools/check-machine-code build/src/libcairn.a

lint:
	@tools/install-packages $(TEST_PACKAGES) $(LINT_PACKAGES)
	@clang-format-22 --dry-run --Werror $(SOURCES)
	tools/with-entt cmake --preset lint --log-level=WARNING
	@tools/with-emscripten tools/tidy --jobs $(JOBS) build/lint $(filter %.cpp,$(SOURCES))

format:
	@tools/install-packages clang-format-22
	@clang-format-22 -i $(SOURCES)
