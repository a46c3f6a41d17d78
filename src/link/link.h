// The linker: resolves symbols, drops what nothing reaches, places the rest and picks the size of each branch.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "link/detour.h"
#include "object/image.h"
#include "object/object.h"
#include "support/diagnostics.h"

namespace elfc::link {

// A name is looked for in `objects`, then `libraries` in order, then among weak symbols, then in `findBuiltIn`.
struct Inputs {
    std::vector<const object::Object*> objects;  // two definitions among these are an error
    std::vector<const object::Object*> libraries;
    std::function<const object::Object*(std::string_view name)> findBuiltIn;  // may be empty, and may return null
};

enum class Goal : uint8_t { Speed, Size };

// Fragments that lie together, apart from the rest.
struct Region {
    std::string name;  // for messages
    object::Range range;
    std::optional<int> segment;  // of a mapper, which shows it at those addresses
    std::vector<const object::Fragment*> fragments;
};

// An object at an address of its own, which is not in the image.
struct FixedObject {
    std::string name;
    Place place;
    object::Range range;
};

struct Options {
    const object::Cpu* cpu = nullptr;  // that of every object
    std::string symbolPrefix;          // of the linker's own symbols, such as __bss_start
    std::string entry;                 // its unit is placed first
    std::vector<std::string> roots;    // kept although nothing refers to them, like the objects' fixed-address code
    object::Range program{0, object::addressSpaceSize};  // for the image, and for everything else if there is no `ram`
    std::optional<object::Range> ram;                    // for variables; start-up copies their values from __data_load
    std::optional<object::Range> data;                   // for initialised variables, if they lie apart from `ram`
    bool packsData = false;                              // their copy is in the form of link/pack.h
    bool runsFromRam = false;  // all outside `regions` but the entry is copied along with them
    std::vector<Region> regions;
    std::string imageName = "the ROM image";  // for messages
    int heapReserve = 0;                      // must fit as well as the stack
    Goal goal = Goal::Speed;
    DetourFinder findDetour;  // empty if the program may have long branches
    int stackReserve = 0;     // must fit after the variables; an object's own __stack_reserve takes its place
    // Without `ram`, these must not lie in the program, nor in its heap and stack and this many bytes after them.
    std::vector<FixedObject> fixedObjects;
    int stackMargin = 0;
    int headerSize = 0;                      // nor in this many bytes that are loaded before it
    std::map<std::string, int> definitions;  // further absolute symbols, used if nothing else defines them
};

// For a program with start-up code of its own.
struct AreaOptions {
    // The upper half of an address is a segment. An area with none, or 0, follows the one before it.
    std::map<std::string, int> bases;
    std::optional<int> codeSize;  // of _CODE and what follows it
    bool copiesData = false;      // from _INITIALIZER to _INITIALIZED
};

// The program would fit if it were smaller.
class TooBig : public BuildError {
public:
    using BuildError::BuildError;

    double excess = 0;  // as a share of its code; 0 if that is not known
};

// Each function here reports its errors and then throws BuildError, or throws TooBig with its cause.
object::Image link(const Inputs& inputs, const Options& options, Diagnostics& diagnostics);

// For a program of assembly alone, which brings its own `org` and start address. As in Link/02, every proc of the
// objects is kept and follows what came before it, and then come the libraries' procs that are needed.
object::Image linkInOrder(const Inputs& inputs, const object::Cpu& cpu, Diagnostics& diagnostics);

// Keeps every area of the objects, and defines `s_AREA` and `l_AREA`. The objects that name `options.entry` are the
// start-up code. The entry must clear `__bss_size` bytes from `__bss_start`; the zeroed variables that start-up can
// reach without it go in _INITIALIZED instead. The memory ranges in `options` play no part.
object::Image linkByAreas(const Inputs& inputs, const Options& options, const AreaOptions& areas,
                          Diagnostics& diagnostics);

// Joins all of `object` into one proc called `name` that can lie anywhere, for `-c`, `-L` and `-S`. If `object` exports
// `name`, the proc starts with that symbol. What `findSupport` offers is copied in, unexported; other names stay
// imports.
object::Object flatten(const object::Object& object, const std::string& name,
                       const std::function<const object::Object*(std::string_view name)>& findSupport,
                       Diagnostics& diagnostics);

}  // namespace elfc::link
