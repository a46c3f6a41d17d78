# `make native` fills $(NATIVE) with the self-hosting compiler's disk. `make bootstrap` has it compile itself.

NATIVE := $(BUILD)/native
CROSS ?= $(BUILD)/elfc
# The compiler must fit in the RAM that docs/native.md asks for.
SIMULATE = "$(abspath $(CROSS))" --run --ram-top=EFFF
NATIVE_FILES := $(wildcard $(addprefix src/native/,*.c *.h *.asm include/*.h library/*)) examples/hello.c \
    $(addprefix libc/include/,iso646.h stdarg.h) $(addprefix libc/string/,strchr.c strcpy.c strlen.c strncpy.c strspn.c strstr.c) \
    libc/stdlib/rand.c

.PHONY: native bootstrap test-native
native: $(NATIVE)/elfc.lib

$(NATIVE)/elfc.lib: $(CROSS) $(NATIVE_FILES)
	rm -rf $(NATIVE) && mkdir -p $(NATIVE) && cp $(NATIVE_FILES) $(NATIVE)
	$(CROSS) -Os -I libc/internal src/native/elfc.c -o $(NATIVE)/elfc.elfos
	$(CROSS) src/native/interpreter.asm -o $(NATIVE)/interpreter.bin
	cd $(NATIVE) && $(SIMULATE) elfc.elfos -- -l library.c

bootstrap: native
	rm -rf $(BUILD)/bootstrap && cp -R $(NATIVE) $(BUILD)/bootstrap
	cd $(BUILD)/bootstrap && mv elfc.elfos stage1.elfos && \
	    $(SIMULATE) --stats stage1.elfos -- elfc.c && mv elfc.elfos stage2.elfos && \
	    $(SIMULATE) --stats stage2.elfos -- elfc.c && mv elfc.elfos stage3.elfos && cmp stage2.elfos stage3.elfos
	@echo "Stages 2 and 3 are the same."

test-native: native
	@sh tests/native/run.sh "$(abspath $(CROSS))" $(NATIVE) $(BUILD)/native-tests

test: bootstrap test-native
