#include "parse/types/sdcc_layout.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace elfc::parse {
namespace {

bool isByteInSdcc(const Tag& enumeration) {
    const auto allLieIn = [&](int64_t lowest, int64_t highest) {
        return std::ranges::all_of(enumeration.enumerators,
                                   [&](const auto& each) { return each.second >= lowest && each.second <= highest; });
    };
    return allLieIn(0, 0xFF) || allLieIn(-0x80, 0x7F);
}

// Why SDCC's version of this struct, union or enum is another, whatever types it holds; empty if it is the same.
std::string differenceFromSdcc(const Tag& tag) {
    const std::string name = quoted(tag.type);
    if (tag.kind == Tag::Kind::Enum) {
        if (!tag.isComplete || tag.type->size() == 1 || !isByteInSdcc(tag)) return "";
        return name + ", which has one byte in SDCC and two here; give it __attribute__((packed))";
    }
    if (tag.hasStraddlingBitField)
        return name +
               ", in which SDCC starts a new byte for a bit-field that does not fit in the last; put ':0' before it";
    if (tag.hasPlainBitField)
        return name + ", whose 'int' bit-fields are unsigned in SDCC and signed here; write 'signed' or 'unsigned'";
    return "";
}

// Types may form cycles, so each difference is carried from its type to all that lead there.
class TypeUses {
public:
    void add(const Type* root) {
        std::vector<const Type*> toVisit;
        const auto reach = [&](const Type* part, const Type* user) {
            const auto [entry, isNew] = users_.try_emplace(part->unqualified);
            if (user) entry->second.push_back(user);
            if (isNew) toVisit.push_back(part->unqualified);
        };
        for (reach(root, nullptr); !toVisit.empty();) {
            const Type* type = toVisit.back();
            toVisit.pop_back();
            if (type->target) reach(type->target, type);
            for (const Type* parameter : type->parameters) reach(parameter, type);
            if (!type->isRecord() && !type->isEnum()) continue;
            if (!differenceFromSdcc(*type->tag).empty()) different_.push_back(type);
            for (const Field& field : type->tag->fields)
                if (field.bits.count == 0) reach(field.type, type);
        }
    }

    // For each unqualified type that leads to a different one, the nearest such.
    std::unordered_map<const Type*, const Tag*> causes() const {
        std::unordered_map<const Type*, const Tag*> causeOf;
        std::vector<const Type*> queue = different_;
        for (const Type* type : queue) causeOf[type] = type->tag;
        for (size_t i = 0; i < queue.size(); ++i) {
            const Tag* cause = causeOf[queue[i]];
            for (const Type* user : users_.at(queue[i]))
                if (causeOf.emplace(user, cause).second) queue.push_back(user);
        }
        return causeOf;
    }

private:
    std::unordered_map<const Type*, std::vector<const Type*>> users_;
    std::vector<const Type*> different_;
};

}  // namespace

void noteTypesUnlikeSdcc(const std::deque<Entity>& entities) {
    std::vector<std::pair<ir::Symbol*, const Type*>> shared;
    for (const Entity& entity : entities) {
        if (!entity.symbol || entity.storage != Entity::Storage::External) continue;
        shared.emplace_back(entity.symbol, entity.type);
        for (const Type* type : entity.undeclaredParameters) shared.emplace_back(entity.symbol, type);
    }
    TypeUses uses;
    for (const auto& [symbol, type] : shared) uses.add(type);
    const std::unordered_map<const Type*, const Tag*> causes = uses.causes();
    for (const auto& [symbol, type] : shared) {
        const auto cause = causes.find(type->unqualified);
        if (cause != causes.end() && symbol->unlikeSdcc.empty())
            symbol->unlikeSdcc = differenceFromSdcc(*cause->second);
    }
}

}  // namespace elfc::parse
