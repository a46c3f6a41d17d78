# `make native` fills $(NATIVE) with the self-hosting compiler, its headers, libraries and sources, and its installers.
# `make bootstrap` has it compile itself, and `make native-host` builds it for this machine.

NATIVE := $(BUILD)/native
CROSS ?= $(BUILD)/elfc
STAGE1 := $(BUILD)/native-stage1
NATIVE_LIB := $(NATIVE)/lib/elfc
NATIVE_SRC := $(NATIVE)/src
NATIVE_HEADERS := $(addprefix $(NATIVE_LIB)/,$(addsuffix .h,assert conio ctype dirent errno fcntl float float32 iso646 \
    limits malloc math math32 setjmp stdarg stddef stdint stdio stdlib string strings sys/stat sys/types time unistd))
NATIVE_LIB_FILES := $(NATIVE_HEADERS) $(addprefix $(NATIVE_LIB)/,asm.inc console.bin files.bin)
NATIVE_FOLDERS := $(addprefix src/native/,common driver preprocess parse assemble link runtime)
NATIVE_SOURCES := $(filter-out %_host.c src/native/runtime/%.c,$(wildcard $(NATIVE_FOLDERS:=/*.[ch])))
NATIVE_INCLUDES := $(addprefix -I,$(NATIVE_FOLDERS) $(STAGE1))

.PHONY: native native-host bootstrap test-native fuzz-native
native: $(addprefix $(NATIVE)/,elfc.elfos hello.c elfc-setup elfc-source)

$(NATIVE)/hello.c: examples/hello.c
	@mkdir -p $(@D)
	cp $< $@

# Headers and libraries

$(NATIVE_LIB)/%.h: libc/include/%.h src/native/runtime/headers.awk src/native/runtime/headers.txt
	@mkdir -p $(@D) $(dir $(STAGE1)/names/$*)
	@: > $(STAGE1)/names/$*
	@awk -v names=$(STAGE1)/names/$* -f $(word 2,$^) $(word 3,$^) $< > $@

$(NATIVE_LIB)/asm.inc: $(addprefix runtime/cdp1802/include/,ops_c.inc os_api.inc elfc.inc)
	@mkdir -p $(@D)
	sed -e '/^#ifdef __ELFDOS__/,/^#else/d' -e '/^#endif/d' -e 's/;.*//' -e 's/  */ /g' -e '/^ *$$/d' $^ > $@

$(BUILD)/prelink: $(BUILD)/src/prelink/main.o $(call libraries,driver prelink)
	$(CXX) $(LDFLAGS) $^ -o $@

LIBRARY_SOURCES := $(addprefix src/native/runtime/,support.c plain_files.c start.asm) $(wildcard src/native/*.asm)
LIBC_INSIDE := -Ilibc/internal -Ilibc/systems/elfos
$(NATIVE_LIB)/console.bin: $(NATIVE_LIB)/files.bin ;
$(NATIVE_LIB)/files.bin: $(BUILD)/prelink $(LIBRARY_SOURCES) $(NATIVE_HEADERS)
	awk '!seen[$$0]++' $(NATIVE_HEADERS:$(NATIVE_LIB)/%.h=$(STAGE1)/names/%) > $(STAGE1)/names.txt
	$< $(@D) $(STAGE1)/names.txt --target=elfos -Os $(LIBC_INSIDE) $(LIBRARY_SOURCES)

# Stage 1. bootstrap.sh gives the same commands to the compiler itself.

PHASES := driver preprocess parse assemble link
phase.driver := src/native/driver/driver.c src/native/driver/driver_elfos.c
phase.preprocess := -DPHASE=preprocess src/native/preprocess/preprocess.c src/native/common/main.c
phase.parse := -DPHASE=parse src/native/parse/parse.c src/native/parse/emitter.c src/native/common/main.c
phase.assemble := -DPHASE=assemble src/native/assemble/assemble.c src/native/link/object_out.c src/native/common/main.c
phase.link := -DPHASE=linkProgram src/native/link/link.c src/native/common/main.c
SHARED_SOURCES := $(addprefix src/native/common/,report.c paths.c)
CROSS_COMPILE = $(CROSS) --target=elfos -Os $(NATIVE_INCLUDES)

$(STAGE1)/version.h: src/driver/version.h
	@mkdir -p $(@D)
	echo '#define VERSION "$(RELEASE:elfc-%=%)"' > $@

$(PHASES:%=$(STAGE1)/%.elfos): $(STAGE1)/%.elfos: $(CROSS) $(STAGE1)/version.h $$(filter %.c,$$(phase.$$*)) \
    $$(wildcard src/native/$$*/* src/native/common/* src/native/link/*.h src/native/runtime/plain*)
	$(CROSS_COMPILE) $(LIBC_INSIDE) $(phase.$*) $(SHARED_SOURCES) src/native/common/system_elfos.c \
	    src/native/runtime/plain_files.c -o $@

$(STAGE1)/join.elfos: src/native/driver/join.c $(CROSS) $(wildcard src/native/common/*.h)
	@mkdir -p $(@D)
	$(CROSS_COMPILE) $< -o $@

$(STAGE1)/loader.bin: src/native/driver/loader.asm $(CROSS)
	@mkdir -p $(@D)
	$(CROSS) --target=elfos $< -o $@

$(NATIVE)/elfc.elfos: $(addprefix $(STAGE1)/,join.elfos loader.bin $(PHASES:=.elfos)) | $(NATIVE_LIB_FILES)
	cd $(STAGE1) && "$(abspath $(CROSS))" --run join.elfos -- elfc.elfos loader.bin $(PHASES:=.elfos)
	mv $(STAGE1)/elfc.elfos $@

# Installers

$(STAGE1)/setup.elfos: src/native/install/setup.c $(CROSS)
	@mkdir -p $(@D)
	$(CROSS_COMPILE) $< -o $@

$(NATIVE)/elfc-setup: src/native/install/pack.sh $(STAGE1)/setup.elfos $(NATIVE)/elfc.elfos $(NATIVE_LIB_FILES)
	@sh $< $(STAGE1)/setup.elfos $(foreach file,$(NATIVE_LIB_FILES),$(file)=$(file:$(NATIVE)%=%)) \
	    $(NATIVE)/elfc.elfos=/bin/elfc > $@
	chmod +x $@

SOURCE_DISK := $(NATIVE_SOURCES) src/native/rebuild.txt $(STAGE1)/version.h $(STAGE1)/loader.bin
$(NATIVE)/elfc-source: src/native/install/pack.sh $(STAGE1)/setup.elfos $(SOURCE_DISK)
	@rm -rf $(NATIVE_SRC) && mkdir -p $(NATIVE_SRC) && cp $(SOURCE_DISK) $(NATIVE_SRC)
	@sh $< $(STAGE1)/setup.elfos $(foreach file,$(SOURCE_DISK),$(file)=/src/elfc/$(notdir $(file))) > $@
	chmod +x $@

# The same compiler for this machine

HOST_COMPILE = $(CC) -O1 -g -funsigned-char $(NATIVE_INCLUDES)
native-host: $(NATIVE)/host-elfc
$(NATIVE)/host-elfc: $(NATIVE_SOURCES) src/native/common/system_host.c $(STAGE1)/version.h | $(NATIVE_LIB_FILES)
	$(HOST_COMPILE) -Dmain=driverMain -c src/native/driver/driver.c -o $(STAGE1)/driver.o
	$(HOST_COMPILE) -Dmain=phaseMain -DPHASE=runPhase -c src/native/common/main.c -o $(STAGE1)/main.o
	$(HOST_COMPILE) $(STAGE1)/driver.o $(STAGE1)/main.o $(SHARED_SOURCES) src/native/common/system_host.c \
	    $(filter-out %main.c -D%,$(phase.preprocess) $(phase.parse) $(phase.assemble) $(phase.link)) -o $@

bootstrap: native
	@sh src/native/bootstrap.sh "$(abspath $(CROSS))" $(NATIVE) $(BUILD)/bootstrap

test-native: native
	@sh tests/native/run.sh "$(abspath $(CROSS))" $(NATIVE) $(BUILD)/native-tests language tools

# FIRST and COUNT choose the seeds.
fuzz-native: native $(BUILD)/bin/fuzz
	@sh tests/native/run.sh "$(abspath $(CROSS))" $(NATIVE) $(BUILD)/native-tests random

test: bootstrap test-native
