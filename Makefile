# Everyday commands, over the presets of CMakePresets.json. On Debian each installs the packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES := g++ cmake ninja-build ccache nlohmann-json3-dev libcli11-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libgtest-dev libgmock-dev libqhull-dev

SOURCES = $(shell find . \( -path ./build -o -name '.?*' \) -prune -o \( -name '*.cpp' -o -name '*.hpp' \) -print)

define test_preset
cmake --preset $(1) --log-level=WARNING
cmake --build --preset $(1) --parallel $(JOBS)
ctest --preset $(1) --parallel $(JOBS)
endef

.PHONY: build demo test test-sanitizers test-neon test-machine-code lint format
.NOTPARALLEL:

build:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING -DCAIRN_BUILD_TESTS=OFF
	cmake --build --preset release --parallel $(JOBS)

demo: build
	build/bin/cairn run demo --out build/demo.glb
	@echo "The baked animation is in build/demo.glb. Any glTF viewer plays it."

test:
	@tools/install-packages $(TEST_PACKAGES)
	$(call test_preset,release)

test-sanitizers:
	@tools/install-packages $(TEST_PACKAGES) clang-19 libclang-rt-19-dev llvm-19
	$(call test_preset,asan)
	$(call test_preset,tsan)

test-neon:
	@tools/install-packages $(BUILD_PACKAGES) g++-aarch64-linux-gnu qemu-user googletest
	$(call test_preset,neon)
	tools/check-machine-code build/neon/src/libcairn.a aarch64-linux-gnu-

test-machine-code: build
	tools/check-machine-code build/src/libcairn.a

lint:
	@tools/install-packages $(TEST_PACKAGES) clang-19 clang-format-19 clang-tidy-19 python3 g++-aarch64-linux-gnu
	@clang-format-19 --dry-run --Werror $(SOURCES)
	cmake --preset checked --log-level=WARNING
	@tools/tidy --jobs $(JOBS) build/checked $(filter %.cpp,$(SOURCES))

format:
	@tools/install-packages clang-format-19
	@clang-format-19 -i $(SOURCES)
