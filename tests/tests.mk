# `make test` runs every test; `make test-FOLDER` runs those in tests/FOLDER. ARGS goes to Catch2.

CATCH_DIR := $(BUILD)/catch
TEST_FOLDERS := $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/*_test.cpp))))
COMPILE_TEST = $(COMPILE) -Itests -isystem $(CATCH_DIR)/usr/include $(TEST_CXXFLAGS)

# A test folder links the folder of src/ with its name, or the ones given here, or else the whole compiler.
tested.runtime := systems
tested.simulate := driver
tested.codegen := driver
tested.assemble := cpu/cdp1802 cpu/z80 link
tested.link := cpu/cdp1802 cpu/z80 link
tested.ir := ir/link
tested.optimize := driver
tested = $(or $(tested.$1),$(filter $1,$(FOLDERS)),driver)

# Finds Catch2 or fetches it, and records what to link it with.
$(CATCH_DIR)/libraries:
	@sh tests/support/find_catch.sh $(CATCH_DIR) $(CXX) $(CPPFLAGS)

$(BUILD)/tests/%.o: tests/%.cpp | $(CATCH_DIR)/libraries
	@mkdir -p $(@D)
	$(COMPILE_TEST) -c $< -o $@

$(BUILD)/unity/tests/%.o: $(BUILD)/unity/tests/%.cpp | $(CATCH_DIR)/libraries
	$(COMPILE_TEST) -I. -c $< -o $@

LINK_TEST = mkdir -p $(@D) && $(CXX) $(LDFLAGS) $^ $$(cat $(CATCH_DIR)/libraries) -pthread -o $@
CATCH_MAIN := $(BUILD)/tests/support/catch_main.o

$(BUILD)/bin/test-%: $(CATCH_MAIN) $$(call objects,tests/$$*) $$(call libraries,$$(call tested,$$*))
	$(LINK_TEST)

$(BUILD)/bin/tests: $(CATCH_MAIN) $(foreach folder,$(TEST_FOLDERS),$(call objects,tests/$(folder))) \
    $(call libraries,driver)
	$(LINK_TEST)

$(BUILD)/bin/test-driver: | all

test-%: $(BUILD)/bin/test-% FORCE
	ELFC=$(BUILD)/elfc $< $(ARGS)

test: $(BUILD)/bin/tests all
	ELFC=$(BUILD)/elfc $< $(ARGS)

# `make test-tools` drives other people's programs with an installed elfc. ARGS chooses topics of tests/tools.
test-tools: all FORCE
	@rm -rf $(BUILD)/tools
	@$(MAKE) -s install DESTDIR= PREFIX='$(abspath $(BUILD))/tools/the prefix'
	@tests/tools/run $(BUILD)/tools $(ARGS)

# `make fuzz` runs a campaign of random programs on every core. `make fuzz ARGS=--help` lists its options.
$(BUILD)/bin/fuzz: $(addprefix $(BUILD)/,$(patsubst %.cpp,%.o,$(filter-out %_test.cpp,$(wildcard tests/random/*.cpp)))) \
    $(call libraries,driver)
	mkdir -p $(@D) && $(CXX) $(LDFLAGS) $^ -pthread -o $@

fuzz: $(BUILD)/bin/fuzz FORCE
	$< $(ARGS)

# `make sanitize` runs the tests under ASan and UBSan. `make fuzz-parsers` adds counters, which would only slow them.
CLANG ?= clang++
SANITIZED := $(BUILD)/sanitized
COUNTED := $(BUILD)/counted
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -DELFC_SANITIZED -gline-tables-only
MAKE_SANITIZED = $(MAKE) CXX='$(CLANG) $(SANITIZERS)'
PARSERS ?= c assembly object
FUZZ_SECONDS ?= 600

$(BUILD)/bin/fuzz-parsers: $(addprefix $(BUILD)/tests/parsers/,fuzz_main.o readers.o) $(BUILD)/built_in/cpp/sources.o \
    $(call libraries,embed)
	mkdir -p $(@D) && $(CXX) $(LDFLAGS) -fsanitize=fuzzer $^ -o $@

.PHONY: sanitize fuzz-parsers
# Each folder has its own process, so that all cores work and a finding ends only that folder's run.
sanitize:
	+$(MAKE_SANITIZED) BUILD=$(SANITIZED) CXXFLAGS=-O2 -k -O $(addprefix test-,$(TEST_FOLDERS) native) bootstrap

fuzz-parsers: all
	+$(MAKE_SANITIZED) BUILD=$(COUNTED) CXXFLAGS='-O1 -fsanitize-coverage=inline-8bit-counters,pc-table' \
	    $(COUNTED)/bin/fuzz-parsers
	for parser in $(PARSERS); do \
	    sh tests/parsers/fuzz.sh $(BUILD) $$parser -max_total_time=$(FUZZ_SECONDS) $(ARGS) || exit; done

# `make lint` checks the layout of all C++, and runs clang-tidy, with Clang's warnings, on each folder as one unit.
CXX_FILES := $(filter-out src/native/%,$(wildcard src/*/*.h src/*/*.cpp src/*/*/*.h src/*/*/*.cpp \
    src/*/*/*/*.h src/*/*/*/*.cpp tests/*/*.h tests/*/*.cpp))
CXX_FOLDERS := $(sort $(patsubst %/,%,$(dir $(filter-out %main.cpp,$(filter %.cpp,$(CXX_FILES))))))
TIDY = clang-tidy --quiet --config-file=.clang-tidy $< -- -std=c++20 -I. -Isrc -Itests $(WARNINGS) \
    -isystem $(CATCH_DIR)/usr/include

.PHONY: lint check-format
lint: check-format $(addprefix tidy/,$(CXX_FOLDERS) $(filter %main.cpp,$(CXX_FILES)))

check-format:
	@clang-format --dry-run -Werror $(CXX_FILES)

tidy/%main.cpp: %main.cpp FORCE | $(CATCH_DIR)/libraries
	@$(TIDY)

tidy/%: $(BUILD)/unity/%.cpp FORCE | $(CATCH_DIR)/libraries
	@$(TIDY)
