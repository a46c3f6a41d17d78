// What identifiers and tags mean at each point of a file.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ir/module.h"
#include "parse/types/types.h"

namespace elfc::parse {

// Which parameter of a function is a format string.
struct Format {
    enum class Kind : uint8_t { None, Print, Scan };

    Kind kind = Kind::None;
    size_t parameter = 0;
};

// What specifiers, `__attribute__` and an `asm` label say about a declaration.
struct Attributes {
    ir::Inlining inlining = ir::Inlining::ByCost;
    bool neverReturns = false;
    bool returnsTwice = false;
    bool isWeak = false;
    bool isUsed = false;
    bool isPacked = false;
    Format format;
    std::string linkName;
    std::optional<std::string> routine;  // the text of `__routine`, which the declarator makes a link name
    ir::Hardware hardware;
    ir::Calling calling;  // only until the declarator has made it part of its type
    bool isCritical = false;

    void add(const Attributes& other);
};

// What an ordinary identifier stands for. All declarations of a name with linkage share one.
struct Entity {
    enum class Kind : uint8_t { Variable, Function, Typedef, Enumerator };
    enum class Storage : uint8_t { None, Automatic, StaticLocal, Internal, External };

    Kind kind = Kind::Variable;
    Storage storage = Storage::None;
    const Name* name = nullptr;
    const Type* type = nullptr;
    Location location;
    Attributes attributes;
    ir::Symbol* symbol = nullptr;    // made at the first use or definition
    std::optional<ir::Value> value;  // of an enumerator, or of a const variable with a constant initialiser

    bool yields = false;
    bool isImplicit = false;  // a function that was called before any declaration
    bool isDefined = false;   // it has a body or an initialiser
    bool isRegister = false;
    bool awaitsValue = false;         // a const variable that may still be assigned once
    bool mayBeSet = false;            // a const variable that some code so far assigns
    bool isInVariadicArea = false;    // the parameter before `...`
    bool hasExternalVersion = false;  // some declaration of the function is not plain `inline`
    bool isExternInline = false;
    bool isSeenNotToReturn = false;  // the body of the function has no way out
    bool saysSigned = false;         // a typedef that has the word `signed`
    // The types that its calls and its definition pass where no prototype gives one.
    std::vector<const Type*> undeclaredParameters;
    const Type* oldStyleType = nullptr;  // the prototype that its definition amounts to, if it has none
    std::vector<const Field*> assignedConstMembers;
    Entity* replacement = nullptr;  // the program's own version of a yielding declaration

    bool isMain() const { return storage == Storage::External && name->text == "main"; }
    bool hasLinkage() const { return storage == Storage::Internal || storage == Storage::External; }
};

class Scopes {
public:
    enum class Kind : uint8_t { Block, Prototype };

    // Keeps a scope open for as long as it lives.
    class Guard {
    public:
        explicit Guard(Scopes& scopes, Kind kind = Kind::Block) : scopes_(scopes) { scopes.open(kind); }
        Guard(const Guard&) = delete;
        Guard& operator=(const Guard&) = delete;
        ~Guard() { scopes_.close(); }

    private:
        Scopes& scopes_;
    };

    Scopes() { open(Kind::Block); }

    std::function<void(Entity&)> onEndOfScope;  // may be empty

    bool isAtFileScope() const { return scopes_.size() == 1; }
    Entity* newEntity(Entity::Kind kind, const Name* name, const Type* type, Location location);
    std::deque<Entity>& entities() { return entities_; }

    // Each is null if there is none.
    Entity* find(const Name* name) { return ordinary_[name].meaning; }
    Entity* findInCurrent(const Name* name) { return inCurrent(ordinary_[name]); }
    Tag* findTag(const Name* name) { return tags_[name].meaning; }
    Tag* findTagInCurrent(const Name* name) { return inCurrent(tags_[name]); }
    Entity*& linked(const Name* name) { return linked_[name]; }  // the entity with linkage, visible or not

    void declare(Entity* entity);
    void declareTag(Tag* tag);
    // For a new tag that is only mentioned. One in a parameter list outlives the list, as in ElfC.
    void declareMentionedTag(Tag* tag);

private:
    template <typename T>
    struct Binding {
        T* meaning = nullptr;
        size_t depth = 0;
    };

    struct Scope {
        Kind kind = Kind::Block;
        std::vector<std::pair<const Name*, Binding<Entity>>> hiddenEntities;
        std::vector<std::pair<const Name*, Binding<Tag>>> hiddenTags;
    };

    template <typename T>
    T* inCurrent(Binding<T> binding) const {
        return binding.depth == scopes_.size() ? binding.meaning : nullptr;
    }
    void open(Kind kind) { scopes_.emplace_back().kind = kind; }
    void close();
    void declareTagAt(Tag* tag, size_t depth);

    std::vector<Scope> scopes_;
    std::deque<Entity> entities_;
    preprocess::NameMap<Binding<Entity>> ordinary_;
    preprocess::NameMap<Binding<Tag>> tags_;
    preprocess::NameMap<Entity*> linked_;
};

}  // namespace elfc::parse
