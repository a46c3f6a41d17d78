# What each folder of src/ may include and link, besides what those folders may. A folder comes after those that it uses.
# A star stands for each folder there that has no row of its own.

uses.support :=
uses.preprocess := support

uses.ir := support
uses.ir/analysis := ir
uses.ir/rewrite := ir/analysis
uses.ir/profile := ir/analysis
uses.ir/text := ir/analysis
uses.ir/link := ir/text

uses.parse/types := preprocess ir/text
uses.parse/emit := parse/types
uses.parse := parse/emit

uses.lower/operations := ir/rewrite ir/link
uses.optimize/analysis := ir/rewrite ir/link
uses.optimize/source := optimize/cost
uses.optimize/cost := optimize/analysis
uses.optimize/loop := optimize/cost
uses.optimize/scalar := optimize/cost
uses.optimize/machine := optimize/loop
uses.optimize/program := optimize/cost
uses.optimize/memory := optimize/cost
uses.optimize := ir/profile lower/operations optimize/*

uses.object := support
uses.assemble := object
uses.link := object
uses.simulate := object
uses.debug := simulate

uses.codegen/machine := ir/text ir/profile assemble
uses.codegen/share := codegen/machine
uses.codegen/emit := codegen/share
uses.codegen/allocate := codegen/emit
uses.codegen/abi := codegen/emit ir/rewrite
uses.codegen/select := codegen/abi
uses.codegen := codegen/select codegen/allocate

uses.cpu := codegen/emit simulate
uses.cpu/* := cpu
uses.cpu/cdp1802/share := cpu/cdp1802
uses.cpu/cdp1802/generate := cpu/cdp1802/share
uses.cpu/z80/generate := cpu/z80

uses.systems/common := cpu codegen link
uses.systems/* := systems/common cpu/*
uses.systems/elfdos := systems/bios
uses.systems/elfos := systems/bios
uses.systems/msx := systems/common cpu/* optimize/analysis
uses.systems := systems/* cpu/cdp1802/generate cpu/z80/generate

uses.lower := systems/common ir/link
uses.embed := parse systems
uses.driver/command := lower optimize embed
uses.driver := driver/command debug
uses.prelink := driver native/link

expand = $(foreach name,$1,$(if $(findstring *,$(name)),$(patsubst src/%/.,%,$(wildcard src/$(name)/.)),$(name)))
FOLDERS := $(sort $(call expand,$(patsubst uses.%,%,$(filter uses.%,$(.VARIABLES)))))
used = $(call expand,$(or $(uses.$1),$(uses.$(dir $1)*)))
# The folders named, and all that they use.
closure = $(if $1,$(sort $1 $(call closure,$(sort $(foreach folder,$1,$(call used,$(folder)))))))
