# Builds build/elfc. The main goals are `run`, `test`, `bench`, `install` and `dist`.

CXXFLAGS ?= -O2
TEST_CXXFLAGS ?= -O0
BUILD ?= build
# With `yes`, a folder is one translation unit, which is quickest from scratch. With `no`, rebuilds are quickest.
UNITY ?= yes
-include local.mk

MAKEFLAGS += -r -j$(shell getconf _NPROCESSORS_ONLN)
WARNINGS := -Wall -Wextra -Wno-unknown-warning-option -Wno-subobject-linkage
COMPILE = $(CXX) -std=c++20 -Isrc $(WARNINGS) $(WERROR) $(CPPFLAGS) -MMD -MP
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

# What each folder of src/ may include and link, besides what those folders may.
uses.preprocess := support
uses.ir := support
uses.parse := preprocess ir
uses.optimize := ir
uses.object := support
uses.assemble := object
uses.link := object
uses.codegen := ir assemble
uses.simulate := object
uses.cdp1802 := codegen simulate
uses.z80 := codegen simulate
uses.systems := cdp1802 z80 link dialect
uses.embed := parse dialect
uses.driver := systems optimize embed

# Every folder comes before those that it uses, as linkers want.
FOLDERS := driver embed systems cdp1802 z80 simulate codegen link assemble object optimize parse ir preprocess support
closure = $1 $(foreach used,$(uses.$1),$(call closure,$(used)))
sources = $(filter-out %main.cpp,$(wildcard $1/*.cpp))
objects = $(if $(filter yes,$(UNITY)),$(if $(call sources,$1),$(BUILD)/unity/$1.o),\
    $(patsubst %.cpp,$(BUILD)/%.o,$(call sources,$1)))
libraries = $(foreach folder,$(filter $(foreach root,$1,$(call closure,$(root))),$(FOLDERS)),\
    $(if $(call sources,src/$(folder)),$(BUILD)/lib/$(folder).a)) $(if $(filter driver,$1),$(BUILT_IN))

BUILT_IN := $(foreach name,sources elfos cpm bare,$(BUILD)/built_in/cpp/$(name).o)
built_in.sources := $(wildcard libc/include/*.h libc/include/*/*.h runtime/*/*.asm runtime/*/include/*)
libc = $(wildcard libc/*/*.c libc/systems/$1/*.c)
built_in.elfos := $(call libc,elfos)
built_in.cpm := $(call libc,cpm)
built_in.bare := $(call libc,bare)

.PHONY: all clean run FORCE
all: $(BUILD)/elfc

run: $(BUILD)/elfc
	$< --run examples/hello.c

clean:
	rm -rf $(BUILD)

$(BUILD)/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	$(COMPILE) $(CXXFLAGS) -c $< -o $@

$(BUILD)/unity/src/%.o: $(BUILD)/unity/src/%.cpp
	$(COMPILE) -I. $(CXXFLAGS) -c $< -o $@

$(BUILD)/unity/%.cpp: FORCE
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(sort $(call sources,$*)) > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BUILD)/lib/%.a: $$(call objects,src/$$*)
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/elfc: $(BUILD)/src/driver/main.o $(call libraries,driver)
	$(CXX) $(LDFLAGS) $^ -o $@

# The first stage is the front end alone. It compiles libc, and writes that and the other built-in files as C++.
$(BUILD)/embed: $(BUILD)/src/embed/main.o $(call libraries,parse)
	$(CXX) $(LDFLAGS) $^ -o $@

$(BUILD)/built_in/cpp/%.cpp: $(BUILD)/embed $$(built_in.$$*) $(wildcard libc/*/*.h libc/*/*/*.h)
	@mkdir -p $(@D)
	@$(RUN_STAGE) $< $@ $* $(sort $(built_in.$*))

$(BUILD)/built_in/cpp/%.o: $(BUILD)/built_in/cpp/%.cpp
	$(COMPILE) -c $< -o $@

objects-%: $$(call objects,src/$$*) ;

include tests/tests.mk
-include $(wildcard $(BUILD)/*/*/*.d)
