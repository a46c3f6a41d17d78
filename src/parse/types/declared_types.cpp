// Writes the shapes that ir/link/declarations.cpp compares; docs/ir.md has their words.
#include "parse/types/declared_types.h"

#include <unordered_map>

#include "parse/types/hash.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

// A typedef can give many names a huge type, so these keep an object in proportion to its source.
constexpr size_t maxShapeComplexity = 100;
constexpr size_t maxSpellingLength = 200;

bool isInLibrary(Location where, const Sources& sources) { return !where.known() || sources.file(where).isBuiltIn; }

class ShapeWriter {
public:
    explicit ShapeWriter(const Sources& sources) : sources_(sources) {}

    std::string shapeOf(const Type* type) {
        std::string shape = wordOf(type) + '.';
        for (const Type* parameter : type->parameters) shape += shapeOf(parameter);
        return type->target ? shape + shapeOf(type->target) : shape;
    }

private:
    std::string wordOf(const Type* type) {
        switch (type->kind) {
        case TypeKind::Void: return "v";
        case TypeKind::Bool: return "b";
        case TypeKind::Pointer: return "p";
        case TypeKind::Array: return type->isComplete() ? "a" + std::to_string(type->length) : "a";
        case TypeKind::Function:
            if (!type->isPrototyped) return "f";
            return "f" + std::to_string(type->parameters.size()) + (type->isVariadic ? "v" : "");
        case TypeKind::Record: return recordWord(*type->tag);
        default: break;
        }
        if (type->isFloating()) return "d";
        const bool hasEitherSign = type->is(TypeKind::Char) || type->isEnum();
        return (hasEitherSign ? "i" : type->isSigned() ? "s" : "u") + std::to_string(type->size());
    }

    // The library's structs may gain members from one release to the next.
    std::string recordWord(const Tag& tag) {
        if (!tag.isComplete || isInLibrary(tag.location, sources_)) return "r";
        const auto [entry, isNew] = recordWords_.try_emplace(&tag);
        if (!isNew) return entry->second;
        uint32_t sum = tag.size;  // a union's members may come in any order
        for (const Field& field : tag.fields) {
            const Type* type = field.type;
            const char kind = type->isPointer() ? 'p' : type->isFloating() ? 'd' : type->isScalar() ? 'i' : 'r';
            const std::string place = std::to_string(field.offset) + ':' + std::to_string(field.bits.offset);
            const std::string size = std::to_string(type->size()) + ':' + std::to_string(field.bits.count);
            sum += hashOfName(place + kind + size + (field.name ? field.name->text : ""));
        }
        return entry->second = "r" + std::to_string(sum);
    }

    const Sources& sources_;
    std::unordered_map<const Tag*, std::string> recordWords_;
};

}  // namespace

void noteDeclaredTypes(const std::deque<Entity>& entities, const Sources& sources, const Diagnostics& diagnostics) {
    ShapeWriter writer(sources);
    for (const Entity& entity : entities) {
        // A link name is the way to give a symbol a second type on purpose.
        if (!entity.symbol || entity.storage != Entity::Storage::External || !entity.attributes.linkName.empty())
            continue;
        const Type* type = entity.oldStyleType ? entity.oldStyleType : entity.type;
        const bool isHidden =
            diagnostics.warningsAt(entity.location).hidden[static_cast<size_t>(Warning::DeclarationMismatch)];
        if (isHidden || isInLibrary(entity.location, sources) || type->complexity > maxShapeComplexity) continue;
        const bool guessesResult = entity.isImplicit && type->target->is(TypeKind::Int);
        entity.symbol->declaredType = {describe(type).substr(0, maxSpellingLength),
                                       guessesResult ? "f.x." : writer.shapeOf(type)};
    }
}

void addReplacedLibraryNames(Scopes& scopes, const Sources& sources, std::set<std::string>& names) {
    for (const Entity& librarys : scopes.entities()) {
        const Entity* own = librarys.name ? scopes.find(librarys.name) : nullptr;
        if (!own || !isInLibrary(librarys.location, sources) || isInLibrary(own->location, sources)) continue;
        const bool isParameterOrLocal = librarys.kind == Entity::Kind::Variable && !librarys.hasLinkage();
        const bool isAnother = own->kind != librarys.kind || own->storage != librarys.storage ||
                               !areCompatible(own->type, librarys.type, Strictness::Exact);
        if (isAnother && !isParameterOrLocal) names.insert(librarys.name->text);
    }
}

}  // namespace elfc::parse
