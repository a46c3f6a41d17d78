# Builds a library from two procedures, and links a program against it.
ELFC ?= $(or $(wildcard ../../build/elfc),elfc)

now.elfos: now.c clock.lib
	$(ELFC) -o $@ $^

clock.lib: cstime.prg greeting.prg
	cat $^ > $@

%.prg: %.c
	$(ELFC) -L $<

run: now.elfos
	$(ELFC) --run $<

clean:
	rm -f now.elfos clock.lib *.prg

.PHONY: run clean
