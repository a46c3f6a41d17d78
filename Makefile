# Builds build/elfc. The main goals are `run`, `test`, `bench`, `install` and `dist`.

CXXFLAGS ?= -O2
TEST_CXXFLAGS ?= -O0
BUILD ?= build
# With `yes`, a folder is one translation unit, which is quickest from scratch. With `no`, rebuilds are quickest.
UNITY ?= yes
# The first stage runs on this machine, so a cross build names one that was built for it.
STAGE ?= $(BUILD)/embed
-include local.mk

MAKEFLAGS += -r -j$(shell getconf _NPROCESSORS_ONLN)
WARNINGS := -Wall -Wextra -Wno-unknown-warning-option -Wno-subobject-linkage
# That pass of g++ 12.2 for x86-64 can turn `std::abs(x)` into `-x`. Clang refuses the option.
WORKAROUNDS := $(if $(findstring clang,$(shell $(CXX) --version)),,-fno-peephole2)
COMPILE = $(CXX) -std=c++20 -Isrc $(WORKAROUNDS) $(WARNINGS) $(WERROR) $(CPPFLAGS) -MMD -MP
unexport ELFC_TARGET
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

include src/layers.mk
sources = $(filter-out %main.cpp,$(wildcard $1/*.cpp))
objects = $(if $(filter yes,$(UNITY)),$(if $(call sources,$1),$(BUILD)/unity/$1.o),\
    $(patsubst %.cpp,$(BUILD)/%.o,$(call sources,$1)))
libraries = $(foreach folder,$(call closure,$1),$(call objects,src/$(folder))) $(if $(filter driver,$1),$(BUILT_IN))

BUILT_IN := $(foreach name,sources libraries,$(BUILD)/built_in/cpp/$(name).o)
built_in.sources := $(wildcard libc/include/*.h libc/include/*/*.h runtime/*/*.asm runtime/*/*/* boards/*)
built_in.libraries := $(wildcard libc/*/*.c libc/systems/*/*.c)

.PHONY: all bench-scaling clean dist install run test FORCE
SHARED := $(addprefix $(BUILD)/,$(wildcard share/elfc/*) \
    $(patsubst libc/%,share/elfc/%,$(filter libc/include/%,$(built_in.sources))))
all: $(BUILD)/elfc$(EXE) $(SHARED)

run: $(BUILD)/elfc
	$< --run examples/hello.c

bench-scaling: $(BUILD)/elfc
	@sh bench/scaling.sh $< $(FLAGS)

PREFIX ?= /usr/local
MANUALS := README.md ELFC.md CHANGELOG.md docs examples
install: $(BUILD)/elfc $(SHARED)
	mkdir -p $(addprefix "$(DESTDIR)$(PREFIX)"/,bin include lib share/man/man1 share/doc/elfc)
	install -m 755 $< "$(DESTDIR)$(PREFIX)/bin"
	install -m 644 docs/elfc.1 "$(DESTDIR)$(PREFIX)/share/man/man1"
	cp -R $(BUILD)/share/elfc "$(DESTDIR)$(PREFIX)/share"
	cp -R $(MANUALS) "$(DESTDIR)$(PREFIX)/share/doc/elfc"

RELEASE = elfc-$(shell sed -n 's/.* version = "\(.*\)";/\1/p' src/driver/version.h)
WINDOWS_TOOLS ?= x86_64-w64-mingw32-
DIST := $(BUILD)/dist
.PHONY: check-dist dist-source dist-linux dist-windows
dist: dist-source dist-linux dist-windows

check-dist: dist
	sh tests/dist.sh $(DIST) $(RELEASE) $(ARGS)

dist-source:
	@mkdir -p $(DIST)
	git archive --prefix=$(RELEASE)/ -o $(DIST)/$(RELEASE).tar.gz HEAD

dist-linux: $(BUILD)/src/driver/main.o $(call libraries,driver) | $(SHARED)
	rm -rf $(DIST)/linux && mkdir -p $(DIST)/linux/$(RELEASE)
	$(CXX) -static -s $^ -o $(DIST)/linux/$(RELEASE)/elfc
	cp -R $(MANUALS) $(BUILD)/share $(DIST)/linux/$(RELEASE)
	tar -czf $(DIST)/$(RELEASE)-linux-$$(uname -m).tar.gz -C $(DIST)/linux $(RELEASE)

# The stack is as large as on Linux, so that the limits of nesting hold there too.
dist-windows: $(BUILD)/embed $(SHARED)
	$(MAKE) BUILD=$(BUILD)/windows STAGE=$< EXE=.exe CXX=$(WINDOWS_TOOLS)g++ \
	    LDFLAGS='-static -s -Wl,--stack,8388608'
	rm -rf $(DIST)/windows $(DIST)/$(RELEASE)-windows.zip && mkdir -p $(DIST)/windows/$(RELEASE)
	cp -R $(BUILD)/windows/elfc.exe $(MANUALS) $(BUILD)/share $(DIST)/windows/$(RELEASE)
	cd $(DIST)/windows && zip -qr ../$(RELEASE)-windows.zip $(RELEASE)

clean:
	rm -rf $(BUILD)

$(BUILD)/share/%: share/%
	@mkdir -p $(@D)
	@cp $< $@

# These copies are for editors; share/elfc/clangd.h explains the macro.
$(BUILD)/share/elfc/include/%: libc/include/%
	@mkdir -p $(@D)
	@printf '%s\n' '#pragma push_macro("__ELFC_NAME")' '#undef __ELFC_NAME' \
	    '#define __ELFC_NAME(name) __library_##name' | cat - $< > $@
	@echo '#pragma pop_macro("__ELFC_NAME")' >> $@

$(BUILD)/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	$(COMPILE) $(CXXFLAGS) -c $< -o $@

$(BUILD)/unity/src/%.o: $(BUILD)/unity/src/%.cpp
	$(COMPILE) -I. $(CXXFLAGS) -c $< -o $@

$(BUILD)/unity/%.cpp: FORCE
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(sort $(call sources,$*)) > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BUILD)/elfc$(EXE): $(BUILD)/src/driver/main.o $(call libraries,driver)
	$(CXX) $(LDFLAGS) $^ -o $@

# The first stage compiles libc for each system in the table, and writes that and the other built-in files as C++.
$(BUILD)/embed: $(BUILD)/src/embed/main.o $(call libraries,embed)
	$(CXX) $(LDFLAGS) $^ -o $@

$(BUILD)/built_in/cpp/%.cpp: $(STAGE) $$(built_in.$$*) $(wildcard libc/*/*.h libc/*/*/*.h)
	@mkdir -p $(@D)
	@$< $@ $* $(sort $(built_in.$*))

$(BUILD)/built_in/cpp/%.o: $(BUILD)/built_in/cpp/%.cpp
	$(COMPILE) -c $< -o $@

objects-%: $$(call objects,src/$$*) ;

include bench/bench.mk
include tests/tests.mk
include src/native/native.mk
-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d $(BUILD)/*/*/*/*/*.d)
